import { sha256 } from '@jobcache/payload-vocabulary';

/** Two vectors at a cosine of 0.9 share a band 19 times in 20, and two unrelated ones once in 700. */
const BANDS = 24;
const BITS_PER_BAND = 14;
const SPACE_KEY_LENGTH = 12;

export function decodeVector(hex: string): Float32Array {
  return new Float32Array(Uint8Array.from(Buffer.from(hex, 'hex')).buffer);
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}

/** The mean direction of vectors of one length, as a unit vector. Undefined if they have none. */
export function meanDirection(vectors: readonly Float32Array[]): Float32Array | undefined {
  const sum = new Float64Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) {
    const length = Math.sqrt(dot(vector, vector)) || 1;
    vector.forEach((value, index) => {
      sum[index] = (sum[index] ?? 0) + value / length;
    });
  }
  const length = Math.sqrt(dot(sum, sum));
  return length > 0 ? Float32Array.from(sum, (value) => value / length) : undefined;
}

/** The term of all the ads whose vectors can be compared with this one. */
export function spaceTerm(model: string, vector: Float32Array): string {
  return `~${sha256(`${vector.length} ${model}`).slice(0, SPACE_KEY_LENGTH)}`;
}

/** Pairs of coordinates that are as good as random, and the same in every process. */
const PAIRS = Array.from({ length: BANDS * BITS_PER_BAND }, (_, index) => {
  const digest = Buffer.from(sha256(String(index)), 'hex');
  return [digest.readUInt32BE(0), digest.readUInt32BE(4)] as const;
});

/** Locality-sensitive hashing: each bit says which of two coordinates is larger, so near vectors tend to share a term. */
export function bandTerms(model: string, vector: Float32Array): string[] {
  const space = spaceTerm(model, vector);
  const at = (index: number): number => vector[index % vector.length] ?? 0;
  return Array.from({ length: BANDS }, (_, band) => {
    const pairs = PAIRS.slice(band * BITS_PER_BAND, (band + 1) * BITS_PER_BAND);
    return `${space}_${band}_${pairs.reduce((bits, [a, b]) => bits * 2 + Number(at(a) > at(b)), 0)}`;
  });
}

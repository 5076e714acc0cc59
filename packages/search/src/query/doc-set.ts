/** One bit for each doc. A million docs are 31,250 words, so two sets meet in microseconds, whatever they hold. */
export type DocSet = Int32Array;

/** Stands for any set that is empty, and is never written to. */
export const NONE: DocSet = new Int32Array(0);

export const has = (set: DocSet, doc: number): boolean =>
  doc >> 5 < set.length && ((set[doc >> 5] as number) & (1 << doc)) !== 0;

export function add(set: DocSet, doc: number): void {
  (set[doc >> 5] as number) |= 1 << doc;
}

export function addAll(set: DocSet, first: number, offsets: ArrayLike<number>): void {
  for (let at = 0; at < offsets.length; at++) add(set, first + (offsets[at] as number));
}

export function remove(set: DocSet, doc: number): void {
  (set[doc >> 5] as number) &= ~(1 << doc);
}

export function allOf(sets: readonly DocSet[]): DocSet {
  const [first = NONE, ...others] = sets;
  if (sets.includes(NONE)) return NONE;
  if (others.length === 0) return first;
  const result = first.slice();
  for (const other of others) for (let at = 0; at < result.length; at++) (result[at] as number) &= other[at] as number;
  return result;
}

export function anyOf(sets: readonly DocSet[]): DocSet {
  const [first = NONE, ...others] = new Set(sets.filter((set) => set !== NONE));
  if (others.length === 0) return first;
  const result = first.slice();
  for (const other of others) for (let at = 0; at < result.length; at++) (result[at] as number) |= other[at] as number;
  return result;
}

/** The docs of `among` that are in any of the sets. It takes one pass for three sets, and skips where `among` has none. */
export function inAnyOf(among: DocSet, sets: readonly DocSet[]): DocSet {
  const filled = [...new Set(sets)].filter((set) => set !== NONE);
  if (among === NONE || filled.length === 0) return NONE;
  const result = new Int32Array(among.length);
  while (filled.length > 0) {
    const [a = NONE, b = a, c = a] = filled.splice(0, 3);
    for (let at = 0; at < among.length; at++) {
      const bits = among[at] as number;
      if (bits !== 0) (result[at] as number) |= bits & ((a[at] as number) | (b[at] as number) | (c[at] as number));
    }
  }
  return result;
}

export function without(set: DocSet, other: DocSet): DocSet {
  if (set === NONE || other === NONE) return set;
  const result = set.slice();
  for (let at = 0; at < result.length; at++) (result[at] as number) &= ~(other[at] as number);
  return result;
}

export function meet(a: DocSet, b: DocSet): boolean {
  const length = Math.min(a.length, b.length);
  for (let at = 0; at < length; at++) if ((a[at] as number) & (b[at] as number)) return true;
  return false;
}

export function sizeOf(set: DocSet): number {
  let size = 0;
  for (let at = 0; at < set.length; at++) {
    let bits = set[at] as number;
    if (bits === 0) continue;
    bits -= (bits >>> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    size += Math.imul((bits + (bits >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return size;
}

/** The docs of a set from the highest down, up to `most`. With `share`, an even sample of about that share of them. */
export function docsOf(set: DocSet, most = Number.POSITIVE_INFINITY, share = 1): number[] {
  const docs: number[] = [];
  const bound = share * 2 ** 32;
  for (let at = set.length - 1; at >= 0 && docs.length < most; at--) {
    let bits = set[at] as number;
    // The multiples of the golden ratio spread evenly, and keep step with no pattern in the ads.
    if (bits === 0 || Math.imul(at, 0x9e3779b1) >>> 0 >= bound) continue;
    while (bits !== 0 && docs.length < most) {
      const bit = 31 - Math.clz32(bits);
      docs.push(at * 32 + bit);
      bits ^= 1 << bit;
    }
  }
  return docs;
}

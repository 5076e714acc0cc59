import { MAX_BODY_BYTES, parseObservation, type Refusal } from '@jobcache/observation-schema';

/** Far above the largest Observation, and half of what a request may hold. */
export const MAX_LINE_BYTES = MAX_BODY_BYTES / 2;
const NEWLINE = 0x0a;

export interface ObservationLine {
  /** From 1, as an editor counts. */
  number: number;
  json: string;
  url: string;
  /** The URL's identity. */
  digest: string;
}

export interface RefusedLine {
  number: number;
  error: Refusal;
}

/** Splits bytes rather than text, so that one line in a wrong encoding spoils no other. An overlong line is null. */
async function* splitLines(input: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array | null> {
  let parts: Uint8Array[] = [];
  let length = 0;
  const take = (): Uint8Array | null => {
    const line = length > MAX_LINE_BYTES ? null : Buffer.concat(parts);
    parts = [];
    length = 0;
    return line;
  };
  for await (const chunk of input) {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline < 0 ? chunk.length : newline;
      length += end - start;
      if (length <= MAX_LINE_BYTES) parts.push(chunk.subarray(start, end));
      if (newline >= 0) yield take();
      start = end + 1;
    }
  }
  if (length > 0) yield take();
}

const utf8 = new TextDecoder('utf-8', { fatal: true });
const NOT_UTF8 = { code: 'invalid_encoding', message: 'The line is not UTF-8; save the file as UTF-8' };

function readLine(bytes: Uint8Array | null, number: number): ObservationLine | RefusedLine | undefined {
  if (!bytes)
    return { number, error: { code: 'observation_too_large', message: `The line is over ${MAX_LINE_BYTES} bytes` } };
  try {
    const json = utf8.decode(bytes).trim();
    if (!json) return undefined;
    const parsed = parseObservation(JSON.parse(json));
    return parsed.ok
      ? { number, json, url: parsed.observation.url.trim(), digest: parsed.digest }
      : { number, error: parsed.error };
  } catch (error) {
    // Every other byte of UTF-16 is NUL, which is valid UTF-8.
    if (!(error instanceof SyntaxError) || bytes.includes(0)) return { number, error: NOT_UTF8 };
    return {
      number,
      error: { code: 'invalid_json', message: `The line is not one whole JSON object: ${error.message}` },
    };
  }
}

/** Each line that is not blank, as an Observation or with the reason why it is none. */
export async function* readObservationLines(
  input: AsyncIterable<Uint8Array>,
): AsyncGenerator<ObservationLine | RefusedLine> {
  let number = 0;
  for await (const bytes of splitLines(input)) {
    const line = readLine(bytes, ++number);
    if (line) yield line;
  }
}

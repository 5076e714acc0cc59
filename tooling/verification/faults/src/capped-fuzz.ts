import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const MAX_HEAP_MB = 192;
const MAX_TIME_MS = 100_000;

export type Verdicts = Record<string, Record<string, number>>;

/** Fuzzes in a process of its own, so that a hang or a runaway heap ends as an error. Counts each target's verdicts. */
export async function fuzzUnderCaps(seeds: number): Promise<Verdicts> {
  const script = fileURLToPath(new URL('fuzz.ts', import.meta.url));
  const flags = [`--max-old-space-size=${MAX_HEAP_MB}`, '--import=tsx'];
  const options = { timeout: MAX_TIME_MS, cwd: fileURLToPath(new URL('.', import.meta.url)) };
  return JSON.parse((await promisify(execFile)(process.execPath, [...flags, script, String(seeds)], options)).stdout);
}

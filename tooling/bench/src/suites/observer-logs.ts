import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sharedPath } from '@jobcache/test-kit/shared';

const SEED = '7';
const TIMESTAMP = Buffer.from('"timestamp":"');
const ISO_LENGTH = '2026-09-01T08:00:00.000Z'.length;
/** Inside the widest window of `evidence`, which is 14 days. */
const SPAN_MS = 13 * 86_400_000;

export interface Logs {
  tokens: Record<string, number>;
  startedAt: number;
  /** Oldest first, each with the time of its last row. */
  sessions: { id: string; endsAt: number }[];
}

function* timestampsIn(log: Buffer): Generator<[place: number, ms: number]> {
  for (let found = log.indexOf(TIMESTAMP); found >= 0; found = log.indexOf(TIMESTAMP, found + 1)) {
    const place = found + TIMESTAMP.length;
    yield [place, Date.parse(log.toString('latin1', place, place + ISO_LENGTH))];
  }
}

/**
 * Writes invented Claude Code logs under `home`. They span a month for every 300 MB, so their timestamps are scaled
 * in place to end now and fit what `evidence` can show. Every contender then reads the same bytes.
 */
export function makeLogs(home: string, megabytes: number): Logs {
  const generator = sharedPath('tools', 'make-native-logs.mjs');
  const truth = JSON.parse(
    execFileSync(process.execPath, [generator, home, String(megabytes), SEED], { encoding: 'utf8' }),
  );
  const projects = join(home, '.claude', 'projects');
  const files = readdirSync(projects, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => {
      const path = join(projects, name);
      const times = Array.from(timestampsIn(readFileSync(path)), ([, ms]) => ms);
      return { path, first: times[0] ?? NaN, last: times.at(-1) ?? NaN };
    });

  const first = Math.min(...files.map((file) => file.first));
  const last = Math.max(...files.map((file) => file.last));
  const start = Date.now() - SPAN_MS;
  const scaled = (ms: number): number => Math.ceil(start + ((ms - first) / (last - first)) * SPAN_MS);
  files.sort((a, b) => a.last - b.last);
  for (const { path } of files) {
    const log = readFileSync(path);
    for (const [place, ms] of timestampsIn(log)) log.write(new Date(scaled(ms)).toISOString(), place, 'latin1');
    writeFileSync(path, log, { flush: true });
  }
  const sessions = files
    .filter(({ path }) => !path.includes('/subagents/'))
    .map((file) => ({ id: basename(file.path, '.jsonl'), endsAt: scaled(file.last) / 1000 }));
  return { tokens: truth.totals.claude, startedAt: start / 1000 - 1, sessions };
}

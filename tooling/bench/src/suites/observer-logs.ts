import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sharedPath } from '@jobcache/test-kit/shared';

const SEED = '7';
const TIMESTAMP = Buffer.from('"timestamp":"');
const ISO_LENGTH = '2026-09-01T08:00:00.000Z'.length;
const DAY_MS = 86_400_000;
/** Inside the widest window of `evidence`, which is 14 days. */
const SPAN_DAYS = 13;

export interface Logs {
  tokens: Record<string, number>;
  startedAt: number;
  /** The ids, oldest first. */
  sessions: string[];
}

function* timestampsIn(log: Buffer): Generator<[place: number, ms: number]> {
  for (let found = log.indexOf(TIMESTAMP); found >= 0; found = log.indexOf(TIMESTAMP, found + 1)) {
    const place = found + TIMESTAMP.length;
    yield [place, Date.parse(log.toString('latin1', place, place + ISO_LENGTH))];
  }
}

function logsUnder(home: string): string[] {
  const projects = join(home, '.claude', 'projects');
  const names = readdirSync(projects, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => name.endsWith('.jsonl')).map((name) => join(projects, name));
}

/** Scales the timestamps in place to span so many days and end now. Each file is dated by its last row. */
export function spreadOver(home: string, days: number): Omit<Logs, 'tokens'> {
  const files = logsUnder(home).map((path) => {
    const times = Array.from(timestampsIn(readFileSync(path)), ([, ms]) => ms);
    return { path, first: times[0] ?? NaN, last: times.at(-1) ?? NaN };
  });
  const first = Math.min(...files.map((file) => file.first));
  const last = Math.max(...files.map((file) => file.last));
  const start = Date.now() - days * DAY_MS;
  const scaled = (ms: number): number => Math.ceil(start + ((ms - first) / (last - first)) * days * DAY_MS);
  files.sort((a, b) => a.last - b.last);
  for (const { path, last: end } of files) {
    const log = readFileSync(path);
    for (const [place, ms] of timestampsIn(log)) log.write(new Date(scaled(ms)).toISOString(), place, 'latin1');
    writeFileSync(path, log, { flush: true });
    utimesSync(path, scaled(end) / 1000, scaled(end) / 1000);
  }
  const sessions = files
    .filter(({ path }) => !path.includes('/subagents/'))
    .map(({ path }) => basename(path, '.jsonl'));
  return { startedAt: start / 1000 - 1, sessions };
}

/** Writes invented Claude Code logs under `home`, within the days that `evidence` can show. */
export function makeLogs(home: string, megabytes: number): Logs {
  const generator = sharedPath('tools', 'make-native-logs.mjs');
  const truth = JSON.parse(
    execFileSync(process.execPath, [generator, home, String(megabytes), SEED], { encoding: 'utf8' }),
  );
  return { tokens: truth.totals.claude, ...spreadOver(home, SPAN_DAYS) };
}

/** The time of each response's first row and its final output, from every line of every file, with none of our code. */
export function responsesUnder(home: string): { ms: number; output: number }[] {
  const responses = new Map<string, { ms: number; output: number }>();
  for (const path of logsUnder(home)) {
    const log = readFileSync(path);
    for (let start = 0, end = log.indexOf('\n'); end >= 0; start = end + 1, end = log.indexOf('\n', start)) {
      const { type, timestamp, message } = JSON.parse(log.toString('latin1', start, end));
      if (type !== 'assistant') continue;
      const { ms = Date.parse(timestamp), output = 0 } = responses.get(message.id) ?? {};
      responses.set(message.id, { ms, output: Math.max(output, message.usage.output_tokens) });
    }
  }
  return [...responses.values()];
}

import { parseLeaseId } from '@jobcache/tasks/internal';
import { HOSTILE_SHAPES, judge } from './hostile-json.js';

/** Tenfold steps, from below the limit on one text to just below the limit on a body. */
export const SIZES = [16_000, 160_000, 1_600_000, 16_000_000];
/** One run alone may have a full garbage collection in it. */
const MIN_REPEATS = 3;
const MAX_REPEATS = 20;
const BUDGET_MS = 100;

/** The least CPU time of a few runs, in milliseconds. */
function cpuMs(work: () => unknown): number {
  const times: number[] = [];
  let spent = 0;
  while (times.length < (spent < BUDGET_MS ? MAX_REPEATS : MIN_REPEATS)) {
    const before = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1_000);
    spent += (user + system) / 1_000;
  }
  return Math.min(...times);
}

/** For each hostile shape, the time that it takes at each size to read the body and then judge the envelope. */
export function measureGrowth(): Record<string, number[]> {
  const shapes = Object.entries(HOSTILE_SHAPES).map(([name, build]) => [
    name,
    SIZES.map((size) => {
      const body = Buffer.from(build(size));
      return cpuMs(() => judge(body));
    }),
  ]);
  const leaseIds = SIZES.map((size) => 'a'.repeat(44).concat('-', '1'.repeat(size))).map((id) =>
    cpuMs(() => parseLeaseId(id)),
  );
  return { ...Object.fromEntries(shapes), 'long lease id': leaseIds };
}

import { expect, it } from 'vitest';
import { ScanStart } from './index.js';

const [SECOND, MINUTE, HOUR] = [1_000, 60_000, 3_600_000];

/** Rows are their own times. */
function table(...rows) {
  const state = { now: 10 * HOUR, rows, from: undefined };
  const start = new ScanStart({ now: () => state.now });
  const scan = (afterMs = 0) => {
    state.now += afterMs;
    return start.scan({
      present: () => state.now,
      timeOf: (row) => row,
      async read(from) {
        state.from = from;
        return state.rows.filter((row) => row >= from).sort((a, b) => a - b);
      },
    });
  };
  return Object.assign(state, { scan });
}

it('keeps an old row in sight for as long as it waits, and then moves up to the last minute', async () => {
  const queue = table(HOUR);
  expect([await queue.scan(), await queue.scan(MINUTE), await queue.scan(SECOND)]).toEqual([[HOUR], [HOUR], [HOUR]]);
  queue.rows = [];
  await queue.scan(MINUTE);
  await queue.scan();
  expect(queue.from).toBe(queue.now - MINUTE);
});

it('finds at once what was written since the last scan, or committed up to a minute late', async () => {
  const queue = table();
  await queue.scan();
  queue.rows = [queue.now - 59 * SECOND, queue.now + MINUTE];
  expect(await queue.scan(5 * MINUTE)).toEqual(queue.rows);
});

it('finds a row that came later still within ten minutes', async () => {
  const queue = table();
  await queue.scan();
  queue.rows = [HOUR];
  expect([await queue.scan(9 * MINUTE), await queue.scan(MINUTE), await queue.scan()]).toEqual([[], [HOUR], [HOUR]]);
});

it('follows a clock that is set back', async () => {
  const queue = table();
  await queue.scan();
  queue.rows = [queue.now - 5 * MINUTE];
  expect(await queue.scan(-5 * MINUTE)).toEqual(queue.rows);
});

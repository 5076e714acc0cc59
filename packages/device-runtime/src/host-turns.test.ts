import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { HeldResponses } from './held-responses.js';
import { HostTurns, retryAfterOf } from './host-turns.js';

const date = 'Mon, 04 Jan 2027 09:00:00 GMT';

it.each([
  [429, { 'retry-after': '120' }, 120],
  [503, { 'retry-after': 'Mon, 04 Jan 2027 09:01:30 GMT', date }, 90],
  [429, { 'retry-after': 'soon' }, 10],
  [429, {}, 10],
  [503, {}, undefined],
  [200, { 'retry-after': '5' }, undefined],
])('takes status %i with %j as a pause of %s seconds', (status, headers, seconds) => {
  expect(retryAfterOf({ status, headers })).toBe(seconds);
});

it('asks early whether a host is still without a limit, and stops for the answer only once the last has run out', async () => {
  let now = 0;
  const answers = [];
  const client = { askTurn: () => new Promise((answer) => answers.push(answer)) };
  const turns = new HostTurns(client, { now: () => now }, 16, new HeldResponses(), () => 0);
  const held = { lease: {}, signal: new AbortController().signal };
  const sent = [];
  async function fetchAt(time) {
    now = time;
    turns.inTurn(held, 'https://jobs.example.com', async () => sent.push(time) && { status: 200 });
    await nextTurn();
  }
  const answer = () => nextTurn(answers.shift()({ status: 'unlimited', valid_ms: 250 }));
  await fetchAt(0);
  await answer();
  for (const time of [100, 130, 200, 260]) await fetchAt(time);
  expect([sent, answers.length]).toEqual([[0, 100, 200], 1]);
  await answer();
  await answer();
  expect(sent).toEqual([0, 100, 200, 130, 260]);
});

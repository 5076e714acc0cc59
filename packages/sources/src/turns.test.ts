import { addDevice, testDatabase } from '@jobcache/cache-kit';
import { HOUR, MINUTE, SECOND } from '@jobcache/observation-schema';
import { enqueueTasks, leaseTasks } from '@jobcache/tasks';
import { expect, it, onTestFinished } from 'vitest';
import { askTurn, endTurn, putSource, readHolds } from './index.js';

const ORIGIN = 'https://jobs.example.com';
const GRANTED = { status: 'granted' };
const wait = (wait_ms) => ({ status: 'wait', wait_ms });

/** Two devices with a lease each for one host, which nobody fetches from. */
async function host() {
  const { database, clock, close } = await testDatabase();
  onTestFinished(close);
  await enqueueTasks(database, { urls: Array.from({ length: 50 }, (_, id) => `${ORIGIN}/${id}`) });
  async function hire(name) {
    const { device_id, session_id, leaseOne } = await addDevice(database, name);
    const request = { device_id, session_id, lease_id: (await leaseOne()).lease_id, origin: ORIGIN, turn_id: 'one' };
    return {
      ask: (rest) => askTurn(database, { ...request, ...rest }),
      end: (rest) => endTurn(database, { ...request, ...rest }),
      lease: (rest) => leaseTasks(database, { device_id, session_id, max: 100, ...rest }),
    };
  }
  return { database, clock, first: await hire('first'), second: await hire('second') };
}

it("counts a host's interval from the end of the last turn, however late that was", async () => {
  const { clock, first, second } = await host();
  expect(await second.ask()).toEqual(wait(SECOND));
  expect([await first.ask(), await first.ask()]).toEqual([GRANTED, GRANTED]);
  clock.advance(5 * SECOND);
  expect(await second.ask({ origin: 'http://www.jobs.example.com' })).toEqual(wait(SECOND));
  await second.end();
  await first.end();
  clock.advance(SECOND - 1);
  expect(await second.ask()).toEqual(wait(1));
  clock.advance(1);
  expect(await second.ask()).toEqual(GRANTED);
});

it('promises the next turn to a device that keeps losing the race, though not for ever', async () => {
  const { clock, first, second } = await host();
  clock.advance(SECOND);
  await first.ask();
  await second.ask({ waited_ms: MINUTE });
  await first.end();
  clock.advance(SECOND);
  expect([await first.ask(), await second.ask()]).toEqual([wait(SECOND), GRANTED]);
  await first.ask({ waited_ms: MINUTE });
  await second.end();
  clock.advance(3 * SECOND);
  expect(await second.ask()).toEqual(GRANTED);
});

it('frees a host whose turn is never ended', async () => {
  const { clock, first, second } = await host();
  await first.ask();
  clock.advance(MINUTE + SECOND);
  expect(await second.ask()).toEqual(GRANTED);
});

it("passes a pause on to every device, in full only for the lease's own host", async () => {
  const { first, second } = await host();
  const foreign = { origin: 'https://other.example.com' };
  await first.ask(foreign);
  await first.end({ ...foreign, pause_seconds: 3_600 });
  expect(await second.ask(foreign)).toEqual(wait(10 * MINUTE));
  await first.end({ pause_seconds: 3_600 });
  expect([await second.ask(), await second.lease()]).toEqual([wait(HOUR), []]);
});

it('keeps a pause when a source is added at the host, and lifts it when that source is added again', async () => {
  const { database, first, second } = await host();
  const source = { name: 'example', hosts: ['jobs.example.com'] };
  await first.end({ pause_seconds: 3_600 });
  await putSource(database, source);
  expect(await second.lease()).toEqual([]);
  await putSource(database, source);
  expect(await second.lease()).toHaveLength(48);
});

it('gives no turn without an active lease', async () => {
  const { clock, first } = await host();
  clock.advance(HOUR);
  await expect(first.ask()).rejects.toMatchObject({ code: 'lease_expired' });
});

it('books no further ahead than a device asks, and not at a host that it has enough for', async () => {
  const { first } = await host();
  expect(await first.lease({ busy_origins: [ORIGIN] })).toEqual([]);
  expect(await first.lease({ within_ms: 5 * SECOND })).toHaveLength(4);
});

it('obeys a Crawl-delay, and counts only a longer pause as a hold', async () => {
  const { database, clock, first } = await host();
  const holds = () => readHolds(database, clock.now);
  await first.ask();
  await first.end({ pause_seconds: 10, crawl_delay_seconds: 10 });
  expect([await first.ask(), await holds()]).toEqual([wait(10 * SECOND), []]);
  clock.advance(10 * SECOND);
  expect(await first.ask()).toEqual(GRANTED);
  await first.end({ pause_seconds: 30, crawl_delay_seconds: 10 });
  expect(await holds()).toMatchObject([{ device_name: 'first', until: new Date(clock.now + 30 * SECOND).toJSON() }]);
});

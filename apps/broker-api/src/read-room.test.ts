import { once } from 'node:events';
import { request } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { ADMIN_TOKEN, importObservation, observationOf, testDatabase } from '@jobcache/cache-kit';
import { afterAll, afterEach, beforeAll, beforeEach, expect, it, vi } from 'vitest';
import { createBroker } from './broker.js';
import { MAX_EXPORTS, MAX_WAIT_MS } from './read-room.js';

const PATIENTLY = { timeout: 30_000 };
const ADS = 60;
const urlOf = (index) => `https://jobs.example.com/jobs/${index}`;

let test, app, port, timers, sockets;
beforeAll(async () => {
  test = await testDatabase();
  // So long that no reply below fits in the system's buffers.
  const description = 'Duties and terms. '.repeat(11_000).trim();
  for (let index = 0; index < ADS; index++)
    await importObservation(test.database, index + 1, observationOf(urlOf(index), { description }));
});
afterAll(() => test.close());

beforeEach(async () => {
  app = await createBroker({ database: test.database, adminToken: ADMIN_TOKEN });
  sockets = [];
  app.server.on('connection', (socket) => sockets.push(socket));
  port = Number(new URL(await app.listen({ host: '127.0.0.1', port: 0 })).port);
  timers = vi.spyOn(globalThis, 'setTimeout');
});
afterEach(async () => {
  timers.mockRestore();
  app.server.closeAllConnections();
  await app.close();
});

/** Resolves with a reply that nobody has read yet. */
async function ask(path, body?) {
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, ...(body && { 'content-type': 'application/json' }) };
  const client = request({ host: '127.0.0.1', port, path, method: body ? 'POST' : 'GET', headers, agent: false });
  const [reply] = await once(client.end(body && JSON.stringify(body)), 'response');
  return reply.on('error', () => {});
}

/** Four unread replies of 100 MB. */
async function fillRoom() {
  const items = Array.from({ length: 500 }, () => ({ url: urlOf(0) }));
  const replies = await Promise.all(Array.from({ length: 4 }, () => ask('/v1/ads/lookup', { items })));
  expect(replies.filter((reply) => reply.statusCode !== 200)).toEqual([]);
  return replies;
}

/** Sends a read, and checks that it waits while a small one, sent after it, is answered. */
async function queue(path) {
  timers.mockClear();
  let answered = false;
  const reply = ask(path).finally(() => {
    answered = true;
  });
  const [runOut] = await vi.waitUntil(() => timers.mock.calls.find(([, ms]) => ms === MAX_WAIT_MS), PATIENTLY);
  expect((await json(await ask('/v1/search?limit=3&fold=false'))).results).toHaveLength(3);
  expect(answered).toBe(false);
  return { reply, runOut };
}

it.each([
  ['is read', (reply) => reply.resume()],
  ['loses its reader', (reply) => reply.destroy()],
])('has a large read wait until an unsent reply %s', async (_how, free) => {
  const [first] = await fillRoom();
  const { reply } = await queue('/v1/changes');
  free(first);
  expect((await json(await reply)).changes[0].ad.url).toBe(urlOf(0));
});

it('refuses a read that has waited too long, and loses no room by it', async () => {
  const held = await fillRoom();
  const { reply, runOut } = await queue('/v1/changes?limit=1000');
  runOut();
  const refused = await reply;
  expect([refused.statusCode, refused.headers['retry-after']]).toEqual([503, '1']);
  expect((await json(refused)).error.code).toBe('overloaded');
  for (const unread of held) unread.destroy();
  await fillRoom();
});

it('drops a reader that takes nothing for a minute', async () => {
  await fillRoom();
  const { reply } = await queue('/v1/changes');
  expect(sockets[0].timeout).toBe(60_000);
  sockets[0].emit('timeout');
  expect(sockets[0].destroyed).toBe(true);
  expect((await reply).statusCode).toBe(200);
});

it('counts a reply that waits to be sent by its length', async () => {
  // Each asks for the room of 100 ads, and then takes that of 350.
  const unread = [];
  while (unread.length < 6) unread.push(await ask('/v1/changes'));
  const { reply } = await queue('/v1/changes');
  unread[0].destroy();
  expect((await reply).statusCode).toBe(200);
});

it('streams so many exports at once, beside the feed, and the next when one has ended', async () => {
  const exports = await Promise.all(Array.from({ length: MAX_EXPORTS }, () => ask('/v1/export')));
  const { reply } = await queue('/v1/export');
  expect((await json(await ask('/v1/changes'))).changes[0].ad.url).toBe(urlOf(0));
  const linesOf = async (stream) => (await text(stream)).trim().split('\n');
  expect(await linesOf(exports[0])).toHaveLength(ADS);
  expect(await linesOf(await reply)).toHaveLength(ADS);
});

it.each([0, 1, 250, 251, 5_000])('answers a look-up of %i items in their order', async (length) => {
  const isKnown = (index) => index % 249 === 0;
  const items = Array.from({ length }, (_, index) => ({ url: urlOf(isKnown(index) ? index / 249 : ADS + index) }));
  const reply = await ask('/v1/ads/lookup', { items });
  expect(reply.headers['content-type']).toBe('application/json; charset=utf-8');
  expect((await json(reply)).results.map(({ ad, error }) => ad?.url ?? error.code)).toEqual(
    items.map(({ url }, index) => (isKnown(index) ? url : 'unknown_ad')),
  );
});

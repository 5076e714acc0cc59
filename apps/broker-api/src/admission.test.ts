import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { ADMIN_TOKEN, addDevice, testDatabase, withTransactions } from '@jobcache/cache-kit';
import { MAX_BODY_BYTES } from '@jobcache/observation-schema';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { MAX_REQUESTS_IN_FLIGHT } from './admission.js';
import { createBroker } from './broker.js';

const PATIENTLY = { timeout: 30_000 };

let test, app, port, a, b, gate, waiting;
beforeEach(async () => {
  test = await testDatabase();
  [a, b] = [await addDevice(test.database, 'a'), await addDevice(test.database, 'b')];
  [gate, waiting] = [undefined, 0];
  // Writes wait at the gate, while there is one.
  const transaction = async (work) => {
    waiting++;
    await gate;
    return test.database.transaction(work);
  };
  app = await createBroker({ database: withTransactions(test.database, transaction), adminToken: ADMIN_TOKEN });
  port = Number(new URL(await app.listen({ host: '127.0.0.1', port: 0 })).port);
});
afterEach(async () => {
  app.server.closeAllConnections();
  await app.close();
  await test.close();
});

function closeGate() {
  let open;
  gate = new Promise((resolve) => {
    open = resolve;
  });
  return open;
}

const bodyOf = (bytes) => '{"adapters":[{"name":"job-page","version":"1"}]}'.padEnd(bytes);

function begin({ token }, bytes, chunked = false) {
  const length = chunked ? { 'transfer-encoding': 'chunked' } : { 'content-length': bytes };
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...length };
  return request({ host: '127.0.0.1', port, method: 'POST', path: '/v1/sessions', headers }).on('error', () => {});
}

async function statusOf(device, bytes, chunked?) {
  const [reply] = await once(begin(device, bytes, chunked).end(bodyOf(bytes)), 'response');
  expect(reply.resume().headers['retry-after']).toBe(reply.statusCode === 503 ? '1' : undefined);
  return reply.statusCode;
}

async function hangUp(client, socket) {
  const closed = once(socket, 'close').catch(() => {});
  client.destroy();
  await closed;
}

it.each([false, true])('counts a body until its work is done, also after a hang-up (chunked: %s)', async (chunked) => {
  const open = closeGate();
  const accepted = once(app.server, 'connection');
  const client = begin(a, MAX_BODY_BYTES, chunked).end(bodyOf(MAX_BODY_BYTES));
  await vi.waitUntil(() => waiting === 1, PATIENTLY);
  await hangUp(client, (await accepted)[0]);
  expect(await statusOf(b, MAX_BODY_BYTES)).toBe(503);
  open();
  await expect.poll(() => statusOf(b, MAX_BODY_BYTES), PATIENTLY).toBe(200);
});

it('counts a short body of many parts as a long one', async () => {
  const open = closeGate();
  const crowded = `{"adapters":[{"name":"job-page","version":"1"}],"more":[${'[],'.repeat(499_000)}[]]}`;
  const replied = once(begin(a, crowded.length).end(crowded), 'response');
  await vi.waitUntil(() => waiting === 1, PATIENTLY);
  expect(await statusOf(b, MAX_BODY_BYTES)).toBe(503);
  open();
  expect((await replied)[0].statusCode).toBe(200);
});

it.each(['/nowhere', '/console/nowhere'])('refuses %s without waiting for its body', async (path) => {
  const type = path === '/nowhere' ? 'application/json' : 'application/x-www-form-urlencoded';
  const headers = { 'content-type': type, 'content-length': MAX_BODY_BYTES };
  const client = request({ host: '127.0.0.1', port, method: 'POST', path, headers }).on('error', () => {});
  client.flushHeaders();
  expect((await once(client, 'response'))[0].statusCode).toBe(404);
});

async function expectRoomForMany() {
  const open = closeGate();
  waiting = 0;
  const statuses = Promise.all(Array.from({ length: 20 }, () => statusOf(a, 100, true)));
  await vi.waitUntil(() => waiting === 20, PATIENTLY);
  open();
  expect(await statuses).toEqual(Array(20).fill(200));
}

it('takes many small chunked bodies at once', expectRoomForMany);

it('lets a device that never sends its body hold up only itself', async () => {
  const stallAndSend = () => {
    begin(a, MAX_BODY_BYTES).flushHeaders();
    return statusOf(a, 100);
  };
  await expect.poll(stallAndSend, PATIENTLY).toBe(503);
  expect([await statusOf(a, 100, true), await statusOf(b, 100)]).toEqual([503, 200]);
});

it('gets its room back from a client that pipelines requests and hangs up', async () => {
  const open = closeGate();
  const accepted = once(app.server, 'connection');
  const client = connect(port, '127.0.0.1').on('error', () => {});
  const admin = `Host: localhost\r\nAuthorization: Bearer ${ADMIN_TOKEN}\r\nContent-Type: application/json`;
  const call = `POST /v1/admin/devices HTTP/1.1\r\n${admin}\r\nContent-Length: 12\r\n\r\n{"name":"c"}`;
  client.write(call.repeat(MAX_REQUESTS_IN_FLIGHT));
  await vi.waitUntil(() => waiting === MAX_REQUESTS_IN_FLIGHT, PATIENTLY);
  expect(await statusOf(b, 100)).toBe(503);
  await hangUp(client, (await accepted)[0]);
  // They fail, which is quicker than two thousand commits.
  open(Promise.reject(new Error('No')));
  gate = undefined;
  await expect.poll(() => statusOf(b, 100), PATIENTLY).toBe(200);
  await expectRoomForMany();
});

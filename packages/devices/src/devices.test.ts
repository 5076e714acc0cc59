import { testDatabase } from '@jobcache/cache-kit';
import { DAY, MINUTE } from '@jobcache/observation-schema';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import {
  authenticate,
  createToken,
  getDevice,
  listDevices,
  listTokens,
  openSession,
  pruneSessions,
  registerDevice,
  revokeDevice,
  revokeToken,
} from './index.js';
import { resumeSession } from './internal.js';
import { someLiveDevices } from './sessions.js';

let test, database, clock;
beforeEach(async () => {
  test = await testDatabase();
  ({ database, clock } = test);
});
afterEach(() => test.close());

async function working(name, adapter = 'job-page') {
  const { device_id, token } = await registerDevice(database, { name });
  return { token, ...(await openSession(database, { device_id, adapters: [{ name: adapter, version: '1' }] })) };
}
const refused = (call, code) => expect(call).rejects.toMatchObject({ code });

describe('a device', () => {
  it('is listed in the order of registration, and known by its token', async () => {
    const first = await working('zeta');
    clock.advance(1);
    await working('alpha');
    expect((await listDevices(database)).map(({ name }) => name)).toEqual(['zeta', 'alpha']);
    expect(await authenticate(database, first.token)).toEqual({
      kind: 'device',
      device_id: first.device_id,
      revoked: false,
    });
  });

  it.each(['', 'a\0b', 'x'.repeat(10_000), 7])('is not registered under a bad name (%#)', async (name) => {
    await refused(registerDevice(database, { name }), 'invalid_request');
    expect([await listDevices(database), await listTokens(database)]).toEqual([[], []]);
  });

  it('loses its token and its sessions when it is revoked, and keeps the first time of that', async () => {
    const [device, other] = [await working('a'), await working('b')];
    const { revoked_at } = await revokeDevice(database, device.device_id);
    expect(revoked_at).toBe(new Date(clock.now).toISOString());
    clock.advance(MINUTE);
    expect(await revokeDevice(database, device.device_id)).toMatchObject({ revoked_at });
    expect(await authenticate(database, device.token)).toMatchObject({ revoked: true });
    await refused(resumeSession(database, device), 'device_revoked');
    await refused(openSession(database, { ...device, adapters: [{ name: 'a', version: '1' }] }), 'device_revoked');
    expect(await authenticate(database, other.token)).toMatchObject({ revoked: false });
  });

  it('that does not exist is named as such', async () => {
    await refused(getDevice(database, 'dev_none'), 'unknown_device');
    await refused(revokeDevice(database, 'dev_none'), 'unknown_device');
  });
});

describe('a token', () => {
  it('never reaches the database, and is not listed', async () => {
    let token;
    const sent = await test.statementsOf(async () => {
      ({ token } = await createToken(database, { kind: 'read', name: 'site' }));
      expect(await authenticate(database, token)).toEqual({ kind: 'read', device_id: null, revoked: false });
    });
    expect(JSON.stringify([sent, await listTokens(database)])).not.toContain(token.slice(-32));
    expect(await authenticate(database, `${token}0`)).toBeUndefined();
  });

  it('is revoked at once, by its id', async () => {
    const { token, token_id } = await createToken(database, { kind: 'admin', name: 'ops' });
    await revokeToken(database, token_id);
    expect(await authenticate(database, token)).toMatchObject({ kind: 'admin', revoked: true });
    await refused(revokeToken(database, 'tok_none'), 'unknown_token');
  });
});

describe('a session', () => {
  it("has its adapters, and is no other device's", async () => {
    const [a, b] = [await working('a', 'lever'), await working('b')];
    expect(await resumeSession(database, a)).toMatchObject({ adapters: ['lever@1'] });
    await refused(resumeSession(database, { ...b, session_id: a.session_id }), 'unknown_session');
  });

  it('makes its device live for ten minutes after each use', async () => {
    const [a, b] = [await working('a', 'lever'), await working('b')];
    expect(await someLiveDevices(database, clock.now, { adapter: 'lever@1' })).toEqual([a.device_id]);
    clock.advance(9 * MINUTE);
    await resumeSession(database, b);
    clock.advance(2 * MINUTE);
    expect(await someLiveDevices(database, clock.now)).toEqual([b.device_id]);
  });

  it('is pruned after a day without use', async () => {
    const [idle, busy] = [await working('idle'), await working('busy')];
    clock.advance(DAY - MINUTE);
    await resumeSession(database, busy);
    clock.advance(2 * MINUTE);
    await pruneSessions(database);
    await refused(resumeSession(database, idle), 'unknown_session');
    expect(await resumeSession(database, busy)).toMatchObject({ adapters: ['job-page@1'] });
  });
});

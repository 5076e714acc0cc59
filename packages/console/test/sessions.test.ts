import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { ADMIN_TOKEN, brokerEnvironment, spawnBroker } from '@jobcache/cache-kit';
import { MINUTE } from '@jobcache/observation-schema';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { MAX_WRONG_TOKENS } from '../src/sign-in-limit.js';
import { type TestBroker, testBroker } from './broker.js';
import { CHROMIUM, launchChromium, NO_CHROMIUM } from './browser.js';
import { operate } from './operator.js';

/** Ends TLS, and sends each request to the next of the brokers. Assets do not count, so a form and its answer part ways. */
async function startProxy(folder: string, brokers: string[]) {
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes', '-keyout', 'key.pem'];
  execFileSync('openssl', ['req', '-x509', ...key, '-out', 'cert.pem', '-subj', '/CN=127.0.0.1'], {
    cwd: folder,
    stdio: 'ignore',
  });
  const pem = (name) => readFileSync(join(folder, `${name}.pem`));
  let turn = 0;
  const server = createServer({ key: pem('key'), cert: pem('cert') }, (asked, answer) => {
    const { method, url, headers } = asked;
    const broker = brokers[url.includes('/assets/') ? 0 : turn++ % brokers.length];
    asked.pipe(
      request(broker + url, { method, headers, agent: false }, (reply) =>
        reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
      ),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `https://127.0.0.1:${server.address().port}`;
}

describe.skipIf(!CHROMIUM && !process.env.CI)(`a session (${NO_CHROMIUM})`, () => {
  let broker: TestBroker;
  let browser: Browser;
  let page: Page;
  let origin: string;
  const { open, text, press, fill, follow, signIn } = operate(
    () => page,
    () => origin,
  );
  const sessions = () => broker.database.kysely.selectFrom('console_sessions').select('session_hash').execute();

  beforeAll(async () => {
    browser = await launchChromium();
  });
  beforeEach(async () => {
    broker = await testBroker();
    origin = await broker.app.listen({ host: '127.0.0.1', port: 0 });
    page = await (await browser.newContext({ ignoreHTTPSErrors: true })).newPage();
  });
  afterEach(() => page.context().close().then(broker.close));
  afterAll(() => browser?.close());

  async function spawn(environment = {}) {
    const process = await spawnBroker({ ...brokerEnvironment(broker), ...environment });
    return { url: process.url, [Symbol.asyncDispose]: async () => void (await process.stop()) };
  }

  it('holds on two brokers behind a TLS proxy, in a Secure cookie', async () => {
    await using one = await spawn();
    await using other = await spawn();
    origin = await startProxy(broker.directory, [one.url, other.url]);
    await open('/tokens');
    await signIn();
    expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true, sameSite: 'Strict' }]);
    await fill('Name', 'website');
    await press('Make a read token');
    expect(await text('pre')).toContain(`${origin}/v1/search`);
    await follow('← Tokens');
    await press('Revoke website');
    expect(await text('[role=status]')).toBe('The token “website” was revoked.');
    await press('Sign out');
    expect([await sessions(), await page.context().cookies()]).toEqual([[], []]);
  });

  it('ends at Sign out in a tab from before the last sign-in', async () => {
    const [first, second] = [page, await page.context().newPage()];
    for (page of [first, second]) await open('');
    for (page of [first, second]) await signIn();
    page = first;
    await press('Sign out');
    expect([await text('h1'), await sessions()]).toEqual(['Sign in to the console', []]);
  });

  it('ends when the admin-token file changes, whose new token works at once', async () => {
    await using running = await spawn({ JOBCACHE_ADMIN_TOKEN: '' });
    origin = running.url;
    const file = join(broker.directory, 'admin-token');
    const old = readFileSync(file, 'utf8').trim();
    const status = async (token) =>
      (await fetch(`${origin}/v1/admin/devices`, { headers: { authorization: `Bearer ${token}` } })).status;
    await open('');
    await signIn(old);
    writeFileSync(file, '\ufeffanother-token\r\n');
    expect([await status(old), await status('another-token')]).toEqual([401, 200]);
    await page.reload();
    await signIn('another-token');
    expect(await text('h1')).toBe('Overview');
    writeFileSync(file, '');
    expect(await status('another-token')).toBe(401);
  });

  it('is refused for a minute after too many wrong tokens', async () => {
    const tries = Array.from({ length: MAX_WRONG_TOKENS + 2 }, () =>
      fetch(`${origin}/console/sign-in`, { method: 'POST', body: new URLSearchParams({ token: 'mistyped' }) }),
    );
    expect((await Promise.all(tries)).filter(({ status }) => status === 429)).toHaveLength(2);
    await open('');
    await signIn(ADMIN_TOKEN);
    expect(await text('[role=alert]')).toBe('Too many wrong tokens. Try again in 60 seconds.');
    broker.clock.advance(MINUTE);
    await signIn(ADMIN_TOKEN);
    expect(await text('h1')).toBe('Overview');
  });
});

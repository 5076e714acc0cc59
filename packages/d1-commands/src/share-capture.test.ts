import { bundleWorker, captureOf, enqueueCaptures, PRIVATE_WRITE, startCloudflare } from '@jobcache/d1-kit';
import { adIdFromUrl, roleIdFromUrl } from '@jobcache/identity';
import { repositoryPath } from '@jobcache/test-kit/shared';
import fc from 'fast-check';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { shareCapture } from './share-capture.js';

const { d1, rows, close } = await startCloudflare();
afterAll(close);
beforeEach(() => rows('DELETE FROM jobcache_commands'));

const URL = 'https://jobs.example.com/de/stellen/4711';
const DAY = 86_400_000;
const commands = () => rows('SELECT * FROM jobcache_commands ORDER BY sequence');
const capture = (rest = {}) => captureOf(URL, { title: 'Pflegefachperson HF' }, rest);
const at = (ms) => ({ captured_at: new Date(Date.now() + ms).toISOString() });

test('enqueues the canonical envelope, and nothing else of the object that it is given', async () => {
  const given = captureOf(`${URL}?utm_source=x`, { title: ' Koch  EFZ ' }, { language: 'de-CH', notes: 'private' });
  const share = shareCapture(d1, given);
  await d1.batch([PRIVATE_WRITE, share.statement]);

  expect(share).toMatchObject({ shared: true, ad_id: adIdFromUrl(URL, 'de'), role_id: roleIdFromUrl(URL) });
  const [command] = await commands();
  expect(command).toMatchObject({ command_id: share.command_id, kind: 'submit_observation', state: 'pending' });
  expect(JSON.parse(command.observation)).toEqual({
    schema_version: 1,
    url: URL,
    language: 'de',
    observed_at: given.captured_at,
    fields: { title: { cell: { value: 'Koch EFZ' } } },
  });
});

test('carries the support records of a capture', async () => {
  const evidence_refs = [{ id: 'posting', kind: 'json_ld', locator: 'script[0]' }];
  await enqueueCaptures(d1, [capture({ evidence_refs })]);
  expect(JSON.parse((await commands())[0].observation).evidence_refs).toEqual(evidence_refs);
});

test('the same capture again, however it is spelled, commits the private write and adds no command', async () => {
  const first = capture();
  const again = { ...first, url: `${URL}?gclid=1`, captured_at: first.captured_at.replace('Z', '+00:00') };
  await enqueueCaptures(d1, [first]);
  const results = await d1.batch([PRIVATE_WRITE, shareCapture(d1, again).statement]);
  expect(results.map(({ meta }) => meta.changes)).toEqual([1, 0]);

  await enqueueCaptures(d1, [capture(at(1_000))]);
  expect(await commands()).toHaveLength(2);
});

test('a private write that changes no row, or fails, leaves no command', async () => {
  const { statement } = shareCapture(d1, capture());
  await d1.batch([PRIVATE_WRITE, { sql: "UPDATE jobs SET notes = 'x' WHERE job_id = 'none'", params: [] }, statement]);
  const failing = { sql: 'INSERT INTO jobs (job_id) VALUES (1)', params: [] };
  await expect(d1.batch([failing, statement])).rejects.toThrow('NOT NULL');
  await expect(d1.batch([PRIVATE_WRITE, statement, failing])).rejects.toThrow('NOT NULL');
  expect(await commands()).toEqual([]);
});

test('sequences go on rising after the database is restored to an earlier state', async () => {
  await enqueueCaptures(d1, [capture()]);
  const [before] = await commands();
  await rows('DELETE FROM jobcache_commands');
  await rows('UPDATE sqlite_sequence SET seq = 0');
  await expect.poll(() => Date.now()).toBeGreaterThan(before.sequence + 1);
  await enqueueCaptures(d1, [capture(at(1))]);
  expect((await commands())[0].sequence).toBeGreaterThan(before.sequence);
});

const wide = Array.from({ length: 600 }, (_, index) => ({ text: `${index}${'x'.repeat(1_900)}` }));

test.each([
  ['invalid_capture', null],
  ['invalid_capture', capture({ captured_at: '03.01.2027' })],
  ['invalid_value', capture({ annotations: [{ id: 'a', kind: 'count', value: 1n }] })],
  ...['notes', 'Private Notes', 'user_note', 'workspace.status', 'cv:evaluation'].map((kind) => [
    'metadata_in_payload',
    capture({ annotations: [{ id: 'a', kind, value: 'Call Monday' }] }),
  ]),
  ['metadata_in_payload', capture({ evidence_refs: [{ id: 'a', kind: 'notes', excerpt: 'Call Monday' }] })],
  ['capture_too_old', capture(at(-31 * DAY))],
  ['capture_in_future', capture(at(2 * DAY))],
  ['url_secret', capture({ url: `${URL}?token=abc` })],
  ['invalid_url', capture({ url: `${URL}\0` })],
  ['metadata_in_payload', captureOf(URL, { title: 'Koch', status_id: 'applied' })],
  ['invalid_value', captureOf(URL, { title: '' })],
  ['invalid_observation', captureOf(URL, {})],
  ['observation_too_large', captureOf(URL, { locations: wide })],
])('says %s instead of giving a statement', (code, given) => {
  expect(shareCapture(d1, given)).toEqual({ shared: false, reason: expect.objectContaining({ code }) });
});

test('no capture fails the private write', async () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom("'); DROP TABLE jobs; --", '\ud800', '\0'));
  const captures = fc.oneof(
    fc.anything({ withBigInt: true }),
    fc.tuple(text, text).map(([path, title]) => captureOf(`${URL}/${path}`, { title })),
    fc
      .tuple(fc.constantFrom('url', 'language', 'fields', 'annotations'), fc.anything())
      .map(([key, value]) => capture({ [key]: value })),
  );
  const longest = captureOf(URL, { description: '語'.repeat(200_000) });
  const shares = [longest, ...fc.sample(captures, { seed: 1, numRuns: 600 })].map((given) => shareCapture(d1, given));
  const shared = shares.filter((share) => share.shared);
  await d1.batch(shared.flatMap(({ statement }) => [PRIVATE_WRITE, statement]));

  expect(shares[0].shared).toBe(true);
  expect(shared.length).toBeGreaterThan(50);
  expect(await commands()).toHaveLength(new Set(shared.map((share) => share.command_id)).size);
});

test('the producer bundles without Node, the database or the write path', async () => {
  const { inputs } = await bundleWorker(repositoryPath('packages/d1-commands/dist/index.js'));
  expect(inputs.join()).toContain('observation-schema');
  expect(inputs.filter((path) => /packages\/(database|submit)|kysely|\/pg/.test(path))).toEqual([]);
});

import { BUILT_IN_ADAPTERS, SourceError } from '@jobcache/adapters';
import { afterAll, expect, it } from 'vitest';
import { HandBack } from './held-leases.js';
import { Readers } from './readers.js';
import { runnersOf } from './runners.js';

const readers = new Readers(2);
afterAll(() => readers.close());

const adOf = (number) => ({ url: `https://jobs.example.ch/stellen/${number}` });
const read = (number, fetcher, from = readers) => from.read('job-page', adOf(number), fetcher, { company: 'Acme' });

async function page({ url }) {
  const posting = { '@type': 'JobPosting', title: `Köchin ${url.split('/').at(-1)}`, description: 'Sie kochen.' };
  const body = Buffer.from(`<script type="application/ld+json">${JSON.stringify(posting)}</script>`);
  return { url, status: 200, headers: { 'content-type': 'text/html' }, body };
}

it('gives each of many ads its own page, with the facts of its board', async () => {
  const numbers = Array.from({ length: 300 }, (_, number) => number);
  const readings = [];
  for (const number of numbers) {
    readings.push(read(number, page));
    if (number % 50 === 49) await readings[number - 49];
  }
  expect(await Promise.all(readings)).toMatchObject(
    numbers.map((number) => ({
      outcome: 'open',
      fragment: {
        ...adOf(number),
        fields: { title: { cell: { value: `Köchin ${number}` } }, company: { cell: { value: 'Acme' } } },
      },
    })),
  );
});

it('offers every built-in adapter, at its version', async () => {
  const idsOf = (adapters) => adapters.map(({ name, version }) => `${name} ${version}`).sort();
  expect(idsOf(await runnersOf([], readers))).toEqual(idsOf(BUILT_IN_ADAPTERS));
});

it("lists a board, with its ads' values and the facts of the board", async () => {
  const jobs = [{ id: 7, title: 'Köchin', content: 'Sie kochen.' }];
  const feed = async ({ url }) => ({ url, status: 200, headers: {}, body: Buffer.from(JSON.stringify({ jobs })) });
  const listing = await readers.list('greenhouse', 'https://boards.greenhouse.io/muster', feed, { company: 'Acme' });
  const fields = { title: { cell: { value: 'Köchin' } }, company: { cell: { value: 'Acme' } } };
  expect(listing).toMatchObject({ complete: true, entries: [{ fragment: { fields } }] });
});

it("makes a site's failure the reading's error", async () => {
  const reading = await read(1, () => Promise.reject(new SourceError('timeout', 'Too slow')));
  expect(reading).toEqual({ outcome: 'error', error: { code: 'timeout', message: 'Too slow' } });
});

it("passes on the device's own error as it is", async () => {
  const error = new HandBack('The device is stopping');
  await expect(read(1, () => Promise.reject(error))).rejects.toBe(error);
});

it('fails the ads of a thread that ends, and reads the next on a new one', async () => {
  const own = new Readers(1);
  const endsThread = (request) => own.close().then(() => page(request));
  await expect(read(1, endsThread, own)).rejects.toThrow('The reading thread has ended');
  expect(await read(2, page, own).finally(() => own.close())).toMatchObject({ outcome: 'open' });
});

import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { crawl } from '../test/crawl.js';

async function serve(files) {
  const server = createServer(({ url }, response) => {
    response.statusCode = url in files ? 200 : 404;
    response.end(files[url]);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const adPage = (title) =>
  `<nav><a href="/">Home</a></nav><h1>${title}</h1><p>You work with us in Bern, five days a week.</p>`;

it('keeps the ads of a careers page without markup current, under the company that the operator named', async () => {
  const { admin, device, cells, health, later } = await crawl();
  const files = {
    '/team': '<a href="/jobs/1">Cook</a><a href="/about">About</a><a href="?page=2">Next</a>',
    '/team?page=2': '<a href="/jobs/2">Baker</a>',
    '/jobs/1': adPage('Cook'),
    '/jobs/2': adPage('Baker'),
  };
  await admin.addBoard({ url: `${await serve(files)}/team#/jobs/`, company: 'Muster AG', fetch_interval_ms: 0 });
  const run = await device();
  await run();
  expect(await cells('company')).toEqual({ Cook: 'Muster AG', Baker: 'Muster AG' });
  expect(await health()).toMatchObject({ state: 'healthy', complete: true, ads_listed: 2 });

  files['/team?page=2'] = '<p>That is all.</p>';
  later();
  await run();
  expect(await cells()).toEqual({ Cook: 'open', Baker: 'stale' });
});

it("gives a feed's ads the operator's company, and says when robots.txt leaves nothing to read", async () => {
  const { addBoard, admin, device, cells } = await crawl();
  await addBoard('lever', { company: 'Muster AG', name: 'a' });
  const barred = await serve({ '/robots.txt': 'User-agent: *\nDisallow: /' });
  await admin.addBoard({ url: `${barred}/api/offers/`, adapter: 'recruitee', name: 'b', fetch_interval_ms: 0 });
  await (await device())();
  expect(new Set(Object.values(await cells('company')))).toEqual(new Set(['Muster AG']));
  expect((await admin.listSources())[1].health).toMatchObject({
    cause_code: 'robots_disallowed',
    cause: expect.stringContaining('none of its ads can be read'),
  });
});

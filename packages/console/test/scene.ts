/* A day in the life of a small fleet, all invented, and all of it through the real write path. */
import {
  addDevice,
  observationOf,
  seededRandom,
  type TestDatabase,
  type Values,
  withEvidence,
} from '@jobcache/cache-kit';
import { adIdFromUrl } from '@jobcache/identity';
import { recordVitals } from '@jobcache/monitoring';
import type { ObjectStore } from '@jobcache/object-store';
import { HOUR, MINUTE, SECOND } from '@jobcache/observation-schema';
import { disputesOfAd } from '@jobcache/review/internal';
import { addBoard, finishListing, listSources, putSource, reportListing } from '@jobcache/sources';
import { enqueueTasks, failLeases } from '@jobcache/tasks';
import { expect } from 'vitest';

const TITLES = ['Pflegefachperson HF', 'Platform Engineer', 'Polymechaniker EFZ', 'Data Analyst', 'Projektleitung Bau'];
const COMPANIES = ['Muster Klinik AG', 'Beispiel Software GmbH', 'Exempla Werke AG'];
const CITIES = ['Zürich', 'Bern', 'Basel', 'Luzern'];
const DESCRIPTION = `Sie planen die Pflege auf einer Station mit 24 Betten und begleiten Lernende.

Wir bieten fünf Wochen Ferien, einen Dienstplan acht Wochen im Voraus und bezahlte Weiterbildung.`;

export const MARKUP = `<script>document.title='run'</script><img src=x onerror="document.title='run'">"'></textarea></title>`;
export const DISPUTED_URL = 'https://jobs.example.com/de/stellen/4711';
export const MARKUP_URL = 'https://jobs.example.com/de/stellen/markup?x="><b>bold</b>';

const pay = (min: number): Values['salary'] => ({ currency: 'CHF', min, max: min + 12_000, period: 'year' });

function adAt(index: number, raise = 0): Values {
  return {
    title: TITLES[index % TITLES.length],
    company: COMPANIES[index % COMPANIES.length],
    description: DESCRIPTION,
    locations: [{ city: CITIES[index % CITIES.length], country: 'CH' }],
    employment_types: ['full_time', 'part_time'],
    workload: { min: 80, max: 100 },
    salary: pay(82_000 + index * 100 + raise),
    listing_status: 'open',
  };
}

async function addSources({ database }: TestDatabase): Promise<void> {
  const lister = await addDevice(database, 'lister-1', [{ name: 'sitemap', version: '1' }]);
  for (const [site, error] of [
    ['careers.example.org', undefined],
    ['stellen.example.net', { code: 'http_503', message: 'The site answered 503 Service Unavailable' }],
  ] as const) {
    await addBoard(database, { url: `https://${site}/sitemap.xml` });
    const { lease_id } = await lister.leaseOne();
    const ads = error ? [] : [{ url: `https://${site}/jobs/1` }];
    await reportListing(database, { ...lister, lease_id, ads, last: true, complete: !error });
    await finishListing(database, { ...lister, lease_id, error });
  }
}

export async function playScene(test: TestDatabase, objects: ObjectStore, adsPerHour = 2) {
  const { database, clock } = test;
  const random = seededRandom(6);
  await putSource(database, { name: 'Example Jobs', hosts: ['jobs.example.com'], fetch_interval_ms: 0 });
  const [first, second, liar, ...fleet] = [
    await addDevice(database, 'zurich-1'),
    await addDevice(database, 'bern-1'),
    await addDevice(database, 'laptop-7'),
    await addDevice(database, 'vps-3'),
    await addDevice(database, 'basel-1'),
    await addDevice(database, 'basel-2'),
  ];
  const urlAt = (index: number) => `https://jobs.example.com/de/jobs/${index}`;
  const raises = new Map<string, number>();
  const work = async (device: typeof first, lies = 0) => {
    for (let leases = await device.lease(500); leases.length > 0; leases = await device.lease(500)) {
      const read = (url: string) =>
        observationOf(url, adAt(Number(url.split('/').at(-1)), random() < lies ? 9_000 : raises.get(url)));
      await Promise.all(leases.map((lease) => device.submit(lease, read(lease.url))));
    }
  };

  let known = 0;
  for (let hour = 0; hour < 36; hour++) {
    const added = Array.from({ length: Math.ceil(adsPerHour * random()) }, () => urlAt(known++));
    const again = Array.from({ length: known }, (_, index) => urlAt(index)).filter(() => random() < 0.1 + hour / 300);
    await enqueueTasks(database, { urls: [...added, ...again] });
    await recordVitals(database);
    for (const url of again) if (random() < 0.06) raises.set(url, hour * 100);
    await work(hour % 2 ? first : second);
    await enqueueTasks(database, { urls: again.filter(() => random() < 0.2) });
    await work(fleet[Math.floor(hour / 12)], 0.02);
    await work(hour % 2 ? second : first);
    clock.advance(HOUR + SECOND);
  }
  for (const device of [first, second, liar]) await work(device);

  const send = async (device: typeof first, url: string, observation: unknown) => {
    await enqueueTasks(database, { urls: [url] });
    const [lease] = (await device.lease(500)).filter((offer) => offer.url === url);
    expect(await device.submit(lease, observation)).toMatchObject({ status: 'accepted' });
  };
  await enqueueTasks(database, {
    urls: ['https://jobs.example.com/de/intern/17', 'https://jobs.example.com/de/intern/18'],
  });
  const error = { code: 'robots_disallowed', message: 'robots.txt does not allow this path', permanent: true };
  for (const device of [first, second]) {
    const items = (await device.lease(2)).map(({ lease_id }) => ({ lease_id, error }));
    await failLeases(database, { ...device, items });
  }

  const marked = { title: MARKUP, company: MARKUP, description: MARKUP, locations: [{ text: MARKUP }] };
  await send(await addDevice(database, MARKUP), MARKUP_URL, await withEvidence(objects, MARKUP_URL, marked, MARKUP));
  const french = DISPUTED_URL.replace('/de/', '/fr/');
  const sibling = observationOf(french, { title: 'Infirmier ES', workplace: 'onsite' }, { language: 'fr' });
  await send(first, french, sibling);
  const truth = 'Jahreslohn CHF 82’000 bis 94’000';
  await send(first, DISPUTED_URL, await withEvidence(objects, DISPUTED_URL, adAt(0), `<p>${truth}</p>`, truth));
  clock.advance(MINUTE);
  const lie = { ...adAt(0), salary: pay(150_000), description: DESCRIPTION.replace('fünf', 'acht') };
  await send(liar, DISPUTED_URL, await withEvidence(objects, DISPUTED_URL, lie, 'Jahreslohn ab CHF 150’000'));
  await addSources(test);
  clock.advance(MINUTE);
  return { first, second, liar, disputed: adIdFromUrl(DISPUTED_URL, 'de'), marked: adIdFromUrl(MARKUP_URL, 'de') };
}

/** One address for every kind of page. */
export async function pathsOf({ database }: TestDatabase, scene: Awaited<ReturnType<typeof playScene>>) {
  const [{ dispute_id }] = await disputesOfAd(database, scene.disputed);
  const sources = await listSources(database);
  const [policy, board] = [sources.find((source) => !source.board), sources.find((source) => source.board)];
  return [
    ...['/sources/new', '/sources/import', '/sources?state=failing', '/tokens', '/tasks?code=robots_disallowed'],
    ...[
      `/sources/${policy.source_id}`,
      `/tasks?source=${policy.source_id}`,
      `/disputes?device=${scene.liar.device_id}`,
    ],
    ...['', '/change', '/remove'].map((action) => `/sources/${board.source_id}${action}`),
    ...[`/devices/${scene.liar.device_id}/ads`, `/ads/${scene.disputed}/history`, `/ads/${scene.marked}/history`],
    ...['', '?period=week', '/search', '/search?q=script', '/search?q=nothing&place=Bern'],
    '/search?q=jobs.example.com/de/intern/17',
    ...['/disputes', '/disputes?state=closed', `/disputes/${dispute_id}`, '/tasks', '/sources', '/takedowns'],
    ...['/devices', `/devices/${scene.liar.device_id}`, `/ads/${scene.disputed}`, `/ads/${scene.marked}`],
    ...['take-down', 'correct/description', 'correct/locations', 'correct/employment_types'].map(
      (action) => `/ads/${scene.marked}/${action}`,
    ),
  ];
}

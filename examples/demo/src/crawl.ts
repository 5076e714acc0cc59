import { setTimeout as pause } from 'node:timers/promises';
import { type SiteAd, startCareersSite } from '@jobcache/cache-kit';
import { DeviceClient, runDevice } from '@jobcache/device-runtime';
import { adIdFromUrl } from '@jobcache/identity';
import type { PayloadValues } from '@jobcache/payload-vocabulary';
import type { Stage } from './stage.js';

const PACE = { fetch_interval_ms: 50, discover_ms: 500, refresh_ms: 2_000 };
const POLL_MS = 40;
const PATIENCE_MS = 60_000;

const TEXTS = {
  de: 'Sie warten die Pumpen und Aufzüge unseres Bergwerks und planen Ihre Woche mit einem kleinen Team.',
  fr: 'Vous entretenez les pompes et les ascenseurs de notre mine et planifiez votre semaine avec une petite équipe.',
  en: 'You will survey new galleries with a small team, and keep the maps of the mine up to date.',
};

const invent = (id: number, language: keyof typeof TEXTS, title: string): SiteAd => ({
  id,
  language,
  title,
  text: TEXTS[language],
  salary: 84_000,
});

/** Two devices crawl an invented careers site on loopback, which changes meanwhile. */
export async function showCrawl({ admin, url, heading, say }: Stage): Promise<void> {
  heading('Two devices crawl a careers site that changes');
  const [german, french, english] = [
    invent(101, 'de', 'Mechanikerin 80-100%'),
    invent(101, 'fr', 'Mécanicienne 80-100%'),
    invent(102, 'en', 'Mine surveyor'),
  ];
  const site = await startCareersSite([german, french, english]);

  /** Waits until the cache shows what the site says. */
  async function cached(ad: SiteAd, holds: (payload: PayloadValues) => boolean = () => true): Promise<PayloadValues> {
    const path = `/v1/ads/${adIdFromUrl(site.pageUrl(ad), ad.language)}`;
    for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await pause(POLL_MS)) {
      const found = await admin.call<{ payload: PayloadValues }>('GET', path).catch(() => undefined);
      if (found && holds(found.payload)) return found.payload;
    }
    throw new Error(`The cache did not catch up with "${ad.title}"`);
  }

  const source = await admin.addBoard({ url: site.origin, ...PACE });
  say('source', `${site.origin} is recognised as a ${source.board?.adapter.name} board`);
  const stop = new AbortController();
  const devices = ['crawler-1', 'crawler-2'].map(async (name) => {
    const client = new DeviceClient({ url, token: (await admin.registerDevice(name)).token });
    return runDevice({ client, allowPrivate: ['127.0.0.1'], pollMs: POLL_MS, signal: stop.signal });
  });
  try {
    for (const ad of site.ads) {
      const { title, salary } = await cached(ad);
      say('new', `${ad.language}  ${title.padEnd(22)} CHF ${salary.min?.toLocaleString('en')}`);
    }
    german.salary = 91_000;
    const { salary } = await cached(german, (payload) => payload.salary.min === german.salary);
    say('changed', `the site raises the German ad's pay, and a refresh finds CHF ${salary.min?.toLocaleString('en')}`);
    english.unlisted = true;
    for (const [status, story] of [
      ['stale', `"${english.title}" leaves the sitemap`],
      ['closed', 'the other device misses it too'],
    ] as const) {
      // The second look may come before this one has been seen.
      const seen = await cached(english, ({ listing_status }) => [status, 'closed'].includes(listing_status));
      say(seen.listing_status, story);
    }
  } finally {
    stop.abort();
    await Promise.all(devices).finally(site.close);
    await admin.call('DELETE', `/v1/admin/sources/${source.source_id}`);
  }
  const gap = Math.min(...site.log.slice(1).map(({ at }, index) => at - (site.log[index]?.at ?? 0)));
  const unchanged = site.log.filter(({ status }) => status === 304).length;
  say(
    'polite',
    `the site logged ${site.log.length} requests (${unchanged} got a 304), at least ${Math.round(gap)} ms apart; its limit is ${PACE.fetch_interval_ms} ms`,
  );
}

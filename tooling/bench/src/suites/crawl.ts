import { join } from 'node:path';
import type { CareersSite } from '@jobcache/cache-kit';
import { type Board, crawlWithCrawlee, type Pass, Programs } from '../crawl/programs.js';
import { type BenchAd, benchAds, startSite } from '../crawl/site.js';
import { type Bench, spreadOf } from '../suite.js';

interface Round {
  new: Pass;
  confirmed: Pass;
  bytes: { objects: number; sql: number };
}

async function crawlTwice(site: CareersSite, ads: readonly BenchAd[], board: Board): Promise<Round> {
  const programs = await Programs.start();
  try {
    const first = await programs.crawl(site, board, 'new');
    await programs.check(ads);
    return { new: first, confirmed: await programs.crawl(site, board, 'confirmed'), bytes: await programs.stop() };
  } catch (error) {
    await programs.stop();
    throw error;
  }
}

function report(bench: Bench, label: string, rounds: readonly Round[], count: number): void {
  const figure = (text: string, of: (round: Round) => number, unit: string): void =>
    bench.figure(`${label}, ${text}`, spreadOf(rounds.map(of)), unit);
  for (const outcome of ['new', 'confirmed'] as const) {
    figure(outcome, (round) => round[outcome].rate, 'ads/s');
    figure(`${outcome}: the broker's CPU`, (round) => round[outcome].brokerMs, 'ms an ad');
    figure(`${outcome}: the device's CPU`, (round) => round[outcome].deviceMs, 'ms an ad');
  }
  figure('in SQL and the index', ({ bytes }) => bytes.sql / count / 1_000, 'KB an ad');
  figure('in all files', ({ bytes }) => (bytes.sql + bytes.objects) / count / 1_000, 'KB an ad');
}

/** The programs start cold, which weighs less in a longer crawl. */
async function longCrawl(bench: Bench): Promise<void> {
  const ads = benchAds(15_000);
  const site = await startSite(ads);
  try {
    const peer = await crawlWithCrawlee(site, join(bench.scratch, 'crawlee-long.sqlite3'));
    const round = await crawlTwice(site, ads, 'sitemap');
    bench.figure(`${ads.length} pages, Crawlee`, peer, 'ads/s');
    report(bench, `${ads.length} pages`, [round], ads.length);
    bench.ratio('long_crawl_vs_crawlee', round.new.rate / peer);
  } finally {
    await site.close();
  }
}

/** From a site on loopback until the ads can be searched, through the built programs and beside Crawlee. */
export async function run(bench: Bench): Promise<void> {
  const ads = benchAds(3_000);
  const site = await startSite(ads);
  try {
    const [peer, pages, feed]: [number[], Round[], Round[]] = [[], [], []];
    while (peer.length < (bench.quick ? 1 : 3)) {
      peer.push(await crawlWithCrawlee(site, join(bench.scratch, `crawlee-${peer.length}.sqlite3`)));
      pages.push(await crawlTwice(site, ads, 'sitemap'));
      feed.push(await crawlTwice(site, ads, 'greenhouse'));
    }
    bench.figure(`${ads.length} pages, Crawlee`, spreadOf(peer), 'ads/s');
    report(bench, `${ads.length} pages`, pages, ads.length);
    report(bench, `a feed of ${ads.length}`, feed, ads.length);
    const ours = spreadOf(pages.map((round) => round.new.rate));
    bench.ratio('crawl_vs_crawlee', ours.median / spreadOf(peer).median, { atLeast: 2 });
  } finally {
    await site.close();
  }
  if (!bench.quick) await longCrawl(bench);
}

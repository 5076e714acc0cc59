// What a team would otherwise build: node crawlee-peer.mjs SITEMAP_URL DATABASE_FILE
import { CheerioCrawler, Configuration, LogLevel, log, RequestList } from '@crawlee/cheerio';
import Sqlite from 'better-sqlite3';

const CONCURRENCY = 16;
const ADS_PER_COMMIT = 100;
const [sitemap, file] = process.argv.slice(2);

const database = new Sqlite(file);
database.pragma('journal_mode = WAL');
database.pragma('synchronous = FULL');
database.exec(`create table ads (url text primary key, title text, company text, description text, posting text);
  create virtual table ad_words using fts5(title, company, description, content = ads)`);
const insert = database.prepare('insert into ads values (?, ?, ?, ?, ?)');
const index = database.prepare('insert into ad_words (rowid, title, company, description) values (?, ?, ?, ?)');
const commit = database.transaction((ads) => {
  for (const { url, title, hiringOrganization, description, ...rest } of ads) {
    const texts = [title, hiringOrganization.name, description];
    index.run(insert.run(url, ...texts, JSON.stringify(rest)).lastInsertRowid, ...texts);
  }
});

log.setLevel(LogLevel.OFF);
Configuration.getGlobalConfig().set('persistStorage', false);
const urls = [...(await (await fetch(sitemap)).text()).matchAll(/<loc>(.*?)<\/loc>/g)].map(([, url]) => url);
const waiting = [];
await new CheerioCrawler({
  requestList: await RequestList.open(null, urls),
  useSessionPool: false,
  persistCookiesPerSession: false,
  minConcurrency: CONCURRENCY,
  maxConcurrency: CONCURRENCY,
  requestHandler({ $, request }) {
    waiting.push({ ...JSON.parse($('script[type="application/ld+json"]').html()), url: request.url });
    if (waiting.length >= ADS_PER_COMMIT) commit(waiting.splice(0));
    // Its pool looks only now and then whether it is done, and that wait is not its work.
    if (--urls.length > 0) return;
    commit(waiting.splice(0));
    console.log(Date.now());
  },
}).run();
database.close();

import { seededRandom } from '@jobcache/cache-kit';
import { expect, it } from 'vitest';
import { docsOf } from '../query/doc-set.js';
import { IndexReader } from '../query/index-reader.js';
import { matchQuery } from '../query/match.js';
import { parseQuery } from '../words/syntax.js';
import { IndexFile, UnusableIndexError } from './index-file.js';
import { IndexWriter } from './index-writer.js';
import { SPAN_DOCS } from './postings.js';

const FACTS = { traits: {}, company: null, places: [], source: null, posted: 0, expires: 0, pay: 0 };
const TITLES = ['Koch', 'Koch', 'Koch', 'Kellner', 'Maler'];
const ADS = SPAN_DOCS + 2_000;

const find = (reader, q) =>
  reader.read(() => reader.adIdsOf(docsOf(matchQuery(reader, parseQuery(q), reader.everyDoc()).docs)).sort());

it('finds the same ads by stored lists, while ads are rewritten, writers restart and docs are used again', () => {
  const file = new IndexFile(undefined);
  file.prepare();
  const [random, truth, reader] = [seededRandom(7), new Map(), new IndexReader(file)];
  let writer = new IndexWriter(file);
  for (let step = 0, arrival = 0; step < 15; step++) {
    const changes = Array.from({ length: 4_500 }, () => {
      arrival = (arrival + 1 + Number(step > 4 && random() < 0.2)) % ADS;
      const title = random() < 0.002 ? 'Imker' : TITLES[Math.floor(random() * TITLES.length)];
      const ad = { payload: { title, description: `Runde r${step}` } };
      const served = random() < 0.02 ? undefined : { ad, facts: FACTS, chunks: [], directions: new Map() };
      truth.set(`ad${arrival}`, served && title);
      return { ad_id: `ad${arrival}`, arrival, job_id: `role_${arrival}`, served };
    });
    if (step % 3 === 0) writer = new IndexWriter(file);
    writer.write(changes, file.head().cursor, `${step}`);
    for (const word of ['Koch', 'Maler', 'Imker']) {
      const expected = [...truth].flatMap(([adId, title]) => (title === word ? adId : [])).sort();
      expect(find(step % 2 ? reader : new IndexReader(file), word)).toEqual(expected);
    }
  }
  expect(file.head().lap).toBeGreaterThan(0);

  file.sql(`update lists set bytes = zeroblob(length(bytes)) where query = '"_koch"'`).run();
  expect(() => find(new IndexReader(file), 'Koch')).toThrow(UnusableIndexError);
});

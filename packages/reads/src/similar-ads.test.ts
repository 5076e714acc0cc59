import { seededRandom } from '@jobcache/cache-kit';
import { SIMILAR_CANDIDATES } from '@jobcache/search';
import * as v from 'valibot';
import { expect, it } from 'vitest';
import { idOf, useCache } from '../test/cache.js';
import { catchUp, type SimilarQuery, similarAds, similarReplySchema } from './index.js';

const cache = useCache();

function embed(name: string | number, vector: number[], { model = 'm', language = 'de' } = {}): Promise<string> {
  const support = {
    search_chunks: [{ id: 's', text: 'text' }],
    embeddings: [{ id: 'e', model, vector, search_chunk_id: 's' }],
  };
  return cache.put(name, { title: String(name), description: 'text' }, { ...support, language });
}

const nearest = async (name: string, query?: SimilarQuery) =>
  v.parse(similarReplySchema, await similarAds(cache.database, idOf(name), query));
const titles = async (name: string, query?: SimilarQuery) =>
  (await nearest(name, query)).results.map((result) => result.payload.title);

it('ranks other jobs by cosine, within one model and length', async () => {
  await Promise.all([
    embed('self', [1, 0]),
    embed('self', [1, 0], { language: 'fr' }),
    embed('near', [30, 10]),
    embed('near', [30, 11], { language: 'fr' }),
    embed('far', [0, 1]),
    embed('zero', [0, 0]),
    embed('longer', [1, 0, 0]),
    embed('other model', [1, 0], { model: 'n' }),
  ]);
  expect((await nearest('self')).results).toMatchObject([
    { ad_id: idOf('near'), similarity: 0.948683 },
    { ad_id: idOf('far'), similarity: 0 },
  ]);
  expect((await nearest('self', { language: 'fr' })).results).toMatchObject([{ ad_id: idOf('near', 'fr') }]);
  expect(await nearest('self', { model: 'n' })).toMatchObject({ model: null, results: [] });
  expect(await similarAds(cache.database, idOf('unknown'))).toBeUndefined();
});

it('leaves out closed ads, and embeddings of a value that has moved', async () => {
  await Promise.all(['self', 'moved', 'closed'].map((name) => embed(name, [1, 2])));
  expect(await titles('self')).toHaveLength(2);
  await cache.put('moved', { description: 'other text' });
  await cache.put('closed', { listing_status: 'closed' });
  expect(await titles('self')).toEqual([]);
  expect(await titles('self', { status: 'any' })).toEqual(['closed']);
});

it('compares a bounded number of ads, and still finds an old near one', async () => {
  const random = seededRandom(3);
  const vector = () => Array.from({ length: 32 }, () => random() - 0.5);
  const own = vector();
  await embed('self', own);
  await embed(
    'twin',
    own.map((value) => value + (random() - 0.5) / 5),
  );
  await catchUp(cache.database);
  await Promise.all(Array.from({ length: SIMILAR_CANDIDATES + 100 }, (_, name) => embed(name, vector())));
  const { results, candidates } = await nearest('self');
  expect(results[0]?.ad_id).toBe(idOf('twin'));
  expect(candidates).toBe(SIMILAR_CANDIDATES - 1);
});

it('ranks by the telling words of an ad that has no embeddings', async () => {
  const ads = {
    self: { title: 'Pflegefachfrau Onkologie', description: 'Wir bieten Chemotherapie und Palliativpflege im Team' },
    twin: { title: 'Pflegefachmann Onkologie', description: 'Chemotherapie im Team' },
    near: { title: 'Pflegefachperson', description: 'Wir bieten Arbeit im Team' },
    far: { title: 'Koch', description: 'Wir bieten Suppen' },
    unlike: { title: 'Maler' },
  };
  for (const [name, values] of Object.entries(ads)) await cache.put(name, values);
  await cache.put('self', ads.self, { language: 'fr' });
  const { model, results } = await nearest('self');
  expect([model, results.map((result) => result.ad_id)]).toEqual([
    null,
    ['twin', 'near', 'far'].map((name) => idOf(name)),
  ]);
});

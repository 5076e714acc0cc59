import type { Database } from '@jobcache/database';
import { catchUp } from '@jobcache/indexer';
import { type LoadedAd, readEntries } from '@jobcache/indexer/internal';
import type { Filter } from './query/filters.js';
import { byEmbedding, byWords } from './query/neighbours.js';
import { siblingsIn } from './query/page.js';
import { searchIndexOf } from './search-index.js';

export interface Similar {
  model: string | null;
  /** The similarity of each ad, by its id, the nearest first. */
  nearest: Map<string, number>;
  candidates: number;
  behind: boolean;
}

/** The jobs nearest to an ad: by its embeddings, or by its words if it has none and no `model` is asked for. */
export async function findSimilar(
  database: Database,
  own: LoadedAd,
  { model, filter, limit }: { model?: string; filter: Filter; limit: number },
): Promise<Similar> {
  await catchUp(database);
  const [entry] = await readEntries(database, [own.row.ad_id]);
  return searchIndexOf(database).read((reader) => {
    const [doc = -1] = reader.file.column<number>('select doc from docs where arrival = ?', entry?.arrival ?? -1);
    const allowed = filter.docs(reader);
    const none = { model: null, scored: [] };
    const neighbours =
      byEmbedding(reader, doc, model, allowed) ?? (model ? none : byWords(reader, own.payload, allowed));
    const { order } = reader.columns;
    const scored = neighbours.scored
      .filter((other) => other.doc !== doc)
      .sort((a, b) => b.similarity - a.similarity || (order[b.doc] as number) - (order[a.doc] as number));
    const shown = new Set(doc < 0 ? [] : siblingsIn(reader, allowed, doc));
    const best: typeof scored = [];
    for (const other of scored) {
      if (best.length === limit) break;
      if (shown.has(other.doc)) continue;
      best.push(other);
      for (const sibling of siblingsIn(reader, allowed, other.doc)) shown.add(sibling);
    }
    const adIds = reader.adIdsOf(best.map((other) => other.doc));
    const nearest = new Map(best.map(({ similarity }, at) => [adIds[at] ?? '', Number(similarity.toFixed(6))]));
    return { model: neighbours.model, nearest, candidates: scored.length };
  });
}

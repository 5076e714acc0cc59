import { BrokerError } from '@jobcache/device-runtime';
import type { AdView, ChangesReply, LookupReply, SearchReply } from '@jobcache/reads';
import type { Broker } from './broker.js';

const PAGE_LENGTH = '1000';

/** Whether a user would take the ad for a job that is to be had. */
export const isLive = (ad: Pick<AdView, 'status'> | null | undefined): boolean =>
  ad?.status === 'open' || ad?.status === 'stale';

/** A user of the read routes, who also keeps a copy of the cache from the change feed. */
export class Reader {
  readonly copy = new Map<string, AdView>();
  /** How often its cursor was refused, and it began again. */
  restarts = 0;
  #cursor: string | undefined;

  constructor(private readonly broker: Broker) {}

  /** Every page of a search, each ad by itself. */
  async search(query: Record<string, string> = {}): Promise<SearchReply['results']> {
    const results: SearchReply['results'] = [];
    for (let cursor: string | null = ''; cursor !== null; ) {
      const parameters = new URLSearchParams({
        fold: 'false',
        limit: PAGE_LENGTH,
        ...query,
        ...(cursor && { cursor }),
      });
      const page: SearchReply = await this.broker.call('GET', `/v1/search?${parameters}`);
      results.push(...page.results);
      cursor = page.next;
    }
    return results;
  }

  async lookUp(items: readonly ({ ad_id: string } | { url: string; language?: string })[]): Promise<(AdView | null)[]> {
    const { results } = await this.broker.call<LookupReply>('POST', '/v1/ads/lookup', { items });
    return results.map(({ ad }) => ad);
  }

  async ad(ad_id: string): Promise<AdView | null> {
    return (await this.lookUp([{ ad_id }]))[0] ?? null;
  }

  async export(): Promise<Omit<AdView, 'cells'>[]> {
    const text = await this.broker.call<string>('GET', '/v1/export');
    return text.split('\n').flatMap((line) => (line ? JSON.parse(line) : []));
  }

  /** Brings the copy up to date. */
  async follow(): Promise<void> {
    for (let more = true; more; ) {
      const parameters = new URLSearchParams({ limit: PAGE_LENGTH, ...(this.#cursor && { cursor: this.#cursor }) });
      try {
        const page = await this.broker.call<ChangesReply>('GET', `/v1/changes?${parameters}`);
        for (const { ad_id, ad, removed } of page.changes) {
          if (ad && !removed) this.copy.set(ad_id, ad);
          else this.copy.delete(ad_id);
        }
        [this.#cursor, more] = [page.next, page.more];
      } catch (error) {
        if (!this.#cursor || !(error instanceof BrokerError) || error.path !== 'cursor') throw error;
        this.restarts += 1;
        this.#cursor = undefined;
        this.copy.clear();
      }
    }
  }
}

import type { Fetcher } from '@jobcache/adapters';
import { SourceError } from '@jobcache/adapters/boards';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import robotsParser from 'robots-parser';
import type { Clock } from './clock.js';
import { spellRules, spellUrl } from './robots-spelling.js';

/** The name that robots.txt knows a device by. */
export const PRODUCT_TOKEN = 'JobCacheBot';

const RULES_TTL_MS = 3_600_000;
/** Long enough for the leases that wait on one failed request to share its outcome. */
const FAILURE_TTL_MS = 2_000;
const REMEMBERED_ORIGINS = 2_000;
/** RFC 9309 asks that at least 500 KiB be read. */
const MAX_ROBOTS_BYTES = 512 * 1024;
const [LF, CR] = [0x0a, 0x0d];
const MAX_CRAWL_DELAY_SECONDS = 60;

// The package's types describe an ES module, and it is CommonJS.
const parse = robotsParser as unknown as typeof robotsParser.default;
type Rules = ReturnType<typeof parse>;

/** By RFC 9309: a 4xx allows everything, and a file that cannot be had allows nothing. */
async function fetchRules(origin: string, fetcher: Fetcher): Promise<Rules> {
  const url = `${origin}/robots.txt`;
  const { status, body } = await fetcher({ url });
  if (status === 429) throw new SourceError('rate_limited', 'The site answered robots.txt with status 429');
  if (status >= 500) throw new SourceError('robots_unavailable', `The site answered robots.txt with status ${status}`);
  // A rule that is cut short would say something else.
  const end =
    body.length > MAX_ROBOTS_BYTES
      ? Math.max(body.lastIndexOf(LF, MAX_ROBOTS_BYTES), body.lastIndexOf(CR, MAX_ROBOTS_BYTES))
      : body.length;
  return parse(url, status < 300 ? spellRules(new TextDecoder().decode(body.subarray(0, end + 1))) : '');
}

export class Robots {
  readonly #rules: LRUCache<string, Rules | SourceError>;
  readonly #readers = new LRUCache<string, LimitFunction>({ max: REMEMBERED_ORIGINS, memoMethod: () => pLimit(1) });

  constructor(clock: Clock) {
    this.#rules = new LRUCache({ max: REMEMBERED_ORIGINS, ttl: RULES_TTL_MS, ttlResolution: 0, perf: clock });
  }

  /** Throws a `SourceError` unless the site allows this URL. One lease reads the file while the others wait. */
  async check(url: URL, fetcher: Fetcher): Promise<void> {
    const { origin } = url;
    const rules = this.#rules.get(origin) ?? (await this.#readers.memo(origin)(() => this.#read(origin, fetcher)));
    if (rules instanceof SourceError) throw rules;
    if (url.pathname !== '/robots.txt' && rules.isDisallowed(spellUrl(url), PRODUCT_TOKEN)) {
      throw new SourceError('robots_disallowed', `The robots.txt of ${url.host} disallows this URL`);
    }
  }

  crawlDelaySeconds(origin: string): number {
    const rules = this.#rules.get(origin);
    const delay = rules instanceof SourceError ? 0 : (rules?.getCrawlDelay(PRODUCT_TOKEN) ?? 0);
    return Math.min(Math.max(delay, 0), MAX_CRAWL_DELAY_SECONDS);
  }

  async #read(origin: string, fetcher: Fetcher): Promise<Rules | SourceError> {
    const known = this.#rules.get(origin);
    if (known) return known;
    const rules = await fetchRules(origin, fetcher).catch((error) => {
      // A 429 pauses the host, so the next lease may as well wait and ask again.
      if (error instanceof SourceError && error.code !== 'rate_limited') return error;
      throw error;
    });
    this.#rules.set(origin, rules, { ttl: rules instanceof SourceError ? FAILURE_TTL_MS : RULES_TTL_MS });
    return rules;
  }
}

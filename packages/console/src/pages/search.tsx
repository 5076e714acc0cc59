import type { Database } from '@jobcache/database';
import { parseAdId } from '@jobcache/identity';
import { RefusedError } from '@jobcache/observation-schema';
import { EMPLOYMENT_TYPES, WORKPLACES } from '@jobcache/payload-vocabulary';
import { AD_STATUSES, readAdByUrl, type SearchReply, type SearchResult, searchAds } from '@jobcache/reads';
import type { VNode } from 'preact';
import type { Answer, PageRoute, Visit } from '../page.js';
import { href } from '../paths.js';
import { UNTITLED } from '../queries/ad-records.js';
import { formatCount, formatValue } from '../ui/format.js';
import { Badge, Card, Empty, Field, Heading, NextPage, Problem, Status, Time } from '../ui/parts.js';
import { Choice } from '../ui/value-editors.js';

type Asked = Record<string, string>;

const SUMMARY_KEYS = ['company', 'locations', 'workload', 'salary'] as const;

function SearchForm({ asked: { q, cursor: _, ...filters } }: { asked: Asked }): VNode {
  const typed = (name: string, label: string, hint?: string): VNode => (
    <Field label={label} hint={hint}>
      <input name={name} value={filters[name]} />
    </Field>
  );
  const chosen = (name: string, label: string, options: readonly string[], none = 'Any'): VNode => (
    <Field label={label}>
      <Choice name={name} options={options} value={filters[name]} none={none} />
    </Field>
  );
  return (
    <search>
      <form class="card stack" action={href('/search')}>
        <div class="query">
          <input type="search" name="q" value={q} aria-label="Search" placeholder="Words, a job's URL or an ad id" />
          <button type="submit" class="primary">
            Search
          </button>
        </div>
        <details open={Object.keys(filters).length > 0}>
          <summary>Filters</summary>
          <div class="fields filters">
            {typed('place', 'Place')}
            {typed('language', 'Language', 'such as de')}
            {chosen('workplace', 'Workplace', WORKPLACES)}
            {chosen('employment_type', 'Employment', EMPLOYMENT_TYPES)}
            {typed('workload_min', 'Workload from', '%')}
            {typed('pay_min', 'Pay from', 'per year')}
            {typed('pay_currency', 'Currency', 'such as CHF')}
            {chosen('status', 'Status', [...AD_STATUSES, 'any'], 'Open or stale')}
          </div>
        </details>
      </form>
    </search>
  );
}

function Result({ result }: { result: SearchResult }): VNode {
  const { ad_id, payload, snippet, status, language, folded, last_observed_at } = result;
  const summary = SUMMARY_KEYS.flatMap((key) =>
    payload[key] ? formatValue(key, payload[key]).replaceAll('\n', '; ') : [],
  );
  return (
    <li>
      <h2 dir="auto">
        <a href={href(`/ads/${ad_id}`)}>{payload.title ?? UNTITLED}</a>
      </h2>
      <div class="badges">
        {folded.length > 0 && <Badge tone="info">+ {formatCount(folded.length, 'ad')}</Badge>}
        <Badge>{language}</Badge>
        <Status status={status} />
      </div>
      <p dir="auto">{summary.join(' · ')}</p>
      <p class="muted small">
        Observed <Time at={last_observed_at} />
        {snippet && [' · ', <bdi>{snippet}</bdi>]}
      </p>
    </li>
  );
}

function Results({ reply: { results, next, behind }, asked }: { reply: SearchReply; asked: Asked }): VNode {
  return (
    <>
      {behind && <p class="notice warn">The index is catching up, so the newest ads may be missing.</p>}
      {results.length === 0 ? (
        <Empty title="No ads found">Try fewer words. Closed and expired ads show only if the status filter asks.</Empty>
      ) : (
        <Card>
          <ul class="results">
            {results.map((result) => (
              <Result result={result} />
            ))}
          </ul>
        </Card>
      )}
      <NextPage path="/search" query={{ ...asked, cursor: next ?? undefined }} />
    </>
  );
}

async function adNamedBy(database: Database, text: string): Promise<string | undefined> {
  if (parseAdId(text)) return text;
  return /^https?:\/\/\S+$/i.test(text) ? (await readAdByUrl(database, { url: text }))?.ad_id : undefined;
}

async function search({ database, query }: Visit): Promise<Answer> {
  // A form sends its empty fields too.
  const entries = Object.entries(query).map(([name, value]) => [name, String(value).trim()]);
  const asked: Asked = Object.fromEntries(entries.filter(([, value]) => value));
  let outcome: VNode;
  let status: number | undefined;
  try {
    const adId = await adNamedBy(database, asked.q ?? '');
    if (adId) return { redirect: `/ads/${adId}` };
    outcome = <Results reply={await searchAds(database, asked)} asked={asked} />;
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    [outcome, status] = [<Problem>{error.message}</Problem>, 400];
  }
  const content = (
    <>
      <Heading title="Search" lead="Find an ad, to see why it holds its values." />
      <SearchForm asked={asked} />
      {outcome}
    </>
  );
  return { title: 'Search', section: 'search', content, status };
}

export const searchPages: PageRoute[] = [{ method: 'GET', path: '/search', answer: search }];

import { type AdView, FACETS, type SearchReply, type SearchResult } from '@jobcache/reads';
import { isOperator } from '@jobcache/trust';
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { href } from '../paths.js';
import { UNTITLED } from '../queries/ad-records.js';
import { formatCount, formatNumber, formatValue, labelOf, quote } from './format.js';
import { Pager } from './pager.js';
import { Badge, Card, Empty, Status, Time, Viewing } from './parts.js';

const SUMMARY_KEYS = ['company', 'locations', 'workload', 'salary'] as const;
/** What a job's translations should agree on. */
const COMPARED_KEYS = ['workload', 'salary'] as const;
const FACET_VALUES = 6;

/** The address of an ad, from which "Search" leads back to this very page. */
function useAdHref(): (adId: string) => string {
  const search = String(new URLSearchParams(useContext(Viewing).query));
  return (adId) => href(`/ads/${adId}`, { search });
}

function Disagreements({ result, siblings }: { result: SearchResult; siblings: AdView[] }): VNode {
  const adHref = useAdHref();
  const notes = siblings
    .filter(({ role_id, ad_id, status }) => role_id === result.role_id && ad_id !== result.ad_id && status !== 'closed')
    .flatMap(({ ad_id, language, cells, payload }) =>
      COMPARED_KEYS.flatMap((key) => {
        const [cell, value] = [cells[key], payload[key]];
        if (cell?.level !== 'ad' || JSON.stringify(value) === JSON.stringify(result.payload[key])) return [];
        return (
          <p class="warn small">
            <a href={adHref(ad_id)}>The {language} ad</a> of this job{' '}
            {isOperator(cell.writer) ? `had its ${key} corrected to` : `gives another ${key}:`}{' '}
            {value ? formatValue(key, value) : 'none'}
          </p>
        );
      }),
    );
  return <>{notes}</>;
}

function Result({ result, siblings }: { result: SearchResult; siblings: AdView[] }): VNode {
  const { ad_id, payload, snippet, status, language, folded, last_observed_at } = result;
  const adHref = useAdHref();
  const summary = SUMMARY_KEYS.flatMap((key) =>
    payload[key] ? formatValue(key, payload[key]).replaceAll('\n', '; ') : [],
  );
  return (
    <li>
      <h2 dir="auto">
        <a href={adHref(ad_id)}>{payload.title ?? UNTITLED}</a>
      </h2>
      <div class="badges">
        {folded[0] && (
          <a class="badge info" href={folded.length === 1 ? adHref(folded[0].ad_id) : `${adHref(ad_id)}#same-job`}>
            + {formatCount(folded.length, 'ad')}
          </a>
        )}
        <Badge>{language}</Badge>
        <Status status={status} />
      </div>
      <p dir="auto">{summary.join(' · ')}</p>
      <Disagreements result={result} siblings={siblings} />
      <p class="muted small">
        Observed <Time at={last_observed_at} />
        {snippet && [' · ', <bdi>{snippet}</bdi>]}
      </p>
    </li>
  );
}

/** A value narrows the search to itself, and the one that is chosen widens it again. */
function Facets({ facets }: { facets: SearchReply['facets'] }): VNode {
  const { cursor: _cursor, back: _back, ...asked } = useContext(Viewing).query;
  const worded = (name: string, value: string): string =>
    name === 'workplace' || name === 'employment_type' ? labelOf(value) : value;
  return (
    <nav class="card facets" aria-label="Narrow the search">
      {FACETS.filter((name) => facets[name]?.length).map((name) => (
        <section>
          <h2>{labelOf(name)}</h2>
          <ul>
            {facets[name]?.slice(0, FACET_VALUES).map(({ value, count }) => {
              const chosen = asked[name] === value;
              return (
                <li>
                  <a
                    href={href('/search', { ...asked, [name]: chosen ? undefined : value })}
                    aria-current={chosen ? 'true' : undefined}
                    dir="auto"
                  >
                    {worded(name, value)}
                  </a>
                  <span class="muted">{formatNumber(count)}</span>
                </li>
              );
            })}
          </ul>
        </section>
      ))}
    </nav>
  );
}

export function Results({ reply, siblings }: { reply: SearchReply; siblings: AdView[] }): VNode {
  const { results, next, behind, total, estimated, facets, corrections } = reply;
  return (
    <>
      {behind && <p class="notice warn">The index is catching up, so the newest ads may be missing.</p>}
      {corrections.map(({ from, to }) => (
        <p class="notice info">
          No ad holds {quote(from)}, so these are the results for {quote(to)}.
        </p>
      ))}
      {results.length === 0 ? (
        <Empty title="No ads found">Try fewer words. Closed and expired ads show only if the status filter asks.</Empty>
      ) : (
        <div class="found">
          <Card title={`${estimated ? 'About ' : ''}${formatCount(total, 'result')}`}>
            <ul class="results">
              {results.map((result) => (
                <Result result={result} siblings={siblings} />
              ))}
            </ul>
          </Card>
          <Facets facets={facets} />
        </div>
      )}
      <Pager next={next} name="cursor" />
    </>
  );
}

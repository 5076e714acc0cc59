import type { Database } from '@jobcache/database';
import { RefusedError } from '@jobcache/observation-schema';
import { EMPLOYMENT_TYPES, SALARY_PERIODS, WORKPLACES } from '@jobcache/payload-vocabulary';
import { AD_STATUSES, FACETS, searchAds } from '@jobcache/reads';
import type { TaskRow } from '@jobcache/tasks/internal';
import type { VNode } from 'preact';
import { filledIn, inWords } from '../forms.js';
import type { Answer, PageRoute, Visit } from '../page.js';
import { href } from '../paths.js';
import { readSiblings } from '../queries/ad-records.js';
import { findNamedAd } from '../queries/find-ad.js';
import { lookFacts } from '../ui/next-look.js';
import { Card, Empty, Facts, Field, Heading, Link, Problem } from '../ui/parts.js';
import { Results } from '../ui/results.js';
import { Choice } from '../ui/value-editors.js';

type Asked = Record<string, string>;

/** Each filter of the form: what to type, or what to choose from and what choosing nothing means. */
const FILTERS: Record<string, { label: string; hint?: string; options?: readonly string[]; none?: string }> = {
  place: { label: 'Place' },
  near: { label: 'Near', hint: 'a town' },
  radius_km: { label: 'Within', hint: 'km' },
  posted_since: { label: 'Posted since', hint: 'day or 7d' },
  company: { label: 'Company' },
  source: { label: 'Source', hint: 'name or URL' },
  language: { label: 'Language', hint: 'like de' },
  workplace: { label: 'Workplace', options: WORKPLACES },
  employment_type: { label: 'Employment', options: EMPLOYMENT_TYPES },
  workload_min: { label: 'Workload from', hint: '%' },
  workload_max: { label: 'Workload to', hint: '%' },
  pay_min: { label: 'Pay from' },
  pay_currency: { label: 'Currency', hint: 'like CHF' },
  pay_period: { label: 'Pay per', options: SALARY_PERIODS, none: 'Year, or any' },
  status: { label: 'Status', options: [...AD_STATUSES, 'any'], none: 'Open or stale' },
  sort: { label: 'Order', options: ['posted'], none: 'Best match' },
};

const LABELS = {
  q: 'The search',
  ...Object.fromEntries(Object.entries(FILTERS).map(([name, { label }]) => [name, label])),
};

function SearchForm({ asked }: { asked: Asked }): VNode {
  return (
    <search>
      <form class="card stack" action={href('/search')}>
        <div class="query">
          <input
            type="search"
            name="q"
            value={asked.q}
            aria-label="Search"
            placeholder="Words, a job's URL or an ad id"
          />
          <button type="submit" class="primary">
            Search
          </button>
        </div>
        <details open={Object.keys(FILTERS).some((name) => asked[name])}>
          <summary>Filters</summary>
          <div class="fields filters">
            {Object.entries(FILTERS).map(([name, { label, hint, options, none = 'Any' }]) => (
              <Field label={label} hint={hint}>
                {options ? (
                  <Choice name={name} options={options} value={asked[name]} none={none} />
                ) : (
                  <input name={name} value={asked[name]} />
                )}
              </Field>
            ))}
          </div>
        </details>
      </form>
    </search>
  );
}

async function unreadCard(database: Database, task: TaskRow): Promise<VNode> {
  return (
    <Card title="This URL is known, but has given no ad">
      <Facts facts={await lookFacts(database, [task])} />
    </Card>
  );
}

async function search({ database, query }: Visit): Promise<Answer> {
  const { back: _, ...asked } = filledIn(query);
  let outcome: VNode;
  let status: number | undefined;
  try {
    const { ad_id, task, is_url } = await findNamedAd(database, asked.q ?? '');
    if (ad_id) return { redirect: `/ads/${ad_id}` };
    if (task) {
      outcome = await unreadCard(database, task);
    } else if (is_url) {
      outcome = (
        <Empty title="No ad has this URL">
          The cache has not read it, and no source lists it.{' '}
          <Link to="/sources/new" query={{ url: asked.q }}>
            Add its board as a source
          </Link>
          .
        </Empty>
      );
    } else {
      const reply = await searchAds(database, { ...asked, facets: FACETS });
      const siblings = await readSiblings(
        database,
        reply.results.map(({ role_id }) => role_id),
      );
      outcome = <Results reply={reply} siblings={siblings} />;
    }
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    [outcome, status] = [<Problem>{inWords(error, LABELS)}</Problem>, 400];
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

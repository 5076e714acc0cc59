import type { Database, Row } from '@jobcache/database';
import { MAX_EXCERPT_LENGTH, parseOrRefuse } from '@jobcache/observation-schema';
import { takeDownAd } from '@jobcache/review';
import { findTakedown, getAdRow } from '@jobcache/review/internal';
import { filledIn, orAgain } from '../forms.js';
import type { Answer, PageRoute, View, Visit } from '../page.js';
import { titleOf, titlesOf } from '../queries/ad-records.js';
import { adsCiting } from '../queries/evidence.js';
import { cursorQuery, listTakedowns } from '../queries/lists.js';
import { formatCount, quote, shortUrl } from '../ui/format.js';
import { Pager } from '../ui/pager.js';
import { Badge, Buttons, Card, Empty, Facts, Field, Form, Heading, Link, Problem, Table, Time } from '../ui/parts.js';

async function list({ database, query }: Visit): Promise<View> {
  const { items, next } = await listTakedowns(database, parseOrRefuse(cursorQuery, query).after);
  const content = (
    <>
      <Heading title="Takedowns" lead="Ads that were deleted, and are not crawled again." />
      {items.length === 0 ? (
        <Empty title="No ad has been taken down">You can take an ad down from its own page.</Empty>
      ) : (
        <Card>
          <Table
            items={items}
            columns={[
              {
                name: 'Ad',
                cell: ({ ad_id, url, objects_left }) => (
                  <>
                    <Link to={`/ads/${ad_id}`}>{shortUrl(url)}</Link>{' '}
                    {objects_left && <Badge tone="bad">Objects left</Badge>}
                  </>
                ),
              },
              { name: 'Reason', cell: ({ reason }) => reason },
              { name: 'Taken down', cell: ({ taken_down_at }) => <Time at={taken_down_at} /> },
            ]}
          />
        </Card>
      )}
      <Pager next={next} />
    </>
  );
  return { title: 'Takedowns', section: 'takedowns', content };
}

/** What stands at an ad's address once it is gone. */
export async function takenDownView(database: Database, takedown: Row<'takedowns'>): Promise<View> {
  const { ad_id, url, reason, taken_down_at, objects_left, objects_kept } = takedown;
  const keepers = await titlesOf(database, await adsCiting(database, JSON.parse(objects_kept ?? '[]')));
  const content = (
    <>
      <Heading title="This ad was taken down" lead={shortUrl(url)} up={['Takedowns', '/takedowns']} />
      <Card>
        <Facts facts={{ Reason: reason, 'Taken down': <Time at={taken_down_at} />, Ad: <code>{ad_id}</code> }} />
      </Card>
      {keepers.size > 0 && (
        <Card title="A stored page was kept">
          <p class="muted">It may still hold this ad's text. It goes with the last of the ads that cite it, such as:</p>
          <ul>
            {[...keepers].map(([id, title]) => (
              <li>
                <Link to={`/ads/${id}`}>{title}</Link>
              </li>
            ))}
          </ul>
        </Card>
      )}
      {objects_left && (
        <Form action={`/ads/${ad_id}/take-down`} layout="card stack">
          <Problem>Some of its stored objects could not be deleted.</Problem>
          <div class="actions">
            <button type="submit" class="danger" name="reason" value="Objects left">
              Delete them now
            </button>
          </div>
        </Form>
      )}
    </>
  );
  return { title: 'Taken down', section: 'takedowns', content };
}

async function ask({ database, params }: Visit, draft: { reason?: string; problem?: string } = {}): Promise<View> {
  const ad = await getAdRow(database, params.id ?? '');
  const back = `/ads/${ad.ad_id}`;
  const content = (
    <>
      <Heading title="Take this ad down" lead={shortUrl(ad.url)} up={[titleOf(ad), back]} />
      <Form action={`/ads/${ad.ad_id}/take-down`} layout="card stack narrow">
        <Problem>{draft.problem}</Problem>
        <p class="notice warn">This cannot be undone.</p>
        <ul>
          <li>Its values, history, disputes and evidence are deleted, and it leaves search.</li>
          <li>Its stored pages are deleted, unless another ad cites them.</li>
          <li>It is not crawled again, and Observations of it are refused.</li>
          <li>The role's ads in other languages stay. Take each down on its own page.</li>
        </ul>
        <Field label="Reason" hint="kept with the URL">
          <input name="reason" required maxLength={MAX_EXCERPT_LENGTH} value={draft.reason} />
        </Field>
        <Buttons back={back}>
          <button type="submit" class="danger">
            Take down for good
          </button>
        </Buttons>
      </Form>
    </>
  );
  return { title: 'Take this ad down', section: 'search', content };
}

async function takeDown(visit: Visit): Promise<Answer> {
  const { id = '' } = visit.params;
  const { reason = '' } = filledIn(visit.form);
  const earlier = await findTakedown(visit.database, id);
  return orAgain(
    { reason: 'Reason' },
    (problem) => ask(visit, { reason, problem }),
    async () => {
      const { url, objects_deleted, objects_kept } = await takeDownAd(visit, id, { reason });
      const pages = (count: number): string => `${formatCount(count, 'stored page')} ${count === 1 ? 'was' : 'were'}`;
      const text = [
        `${quote(shortUrl(url))} was taken down${earlier ? ' already' : ''}.`,
        objects_deleted > 0 && `${pages(objects_deleted)} deleted.`,
        objects_kept > 0 && `${pages(objects_kept)} kept, as other ads cite the same.`,
      ];
      const tone = objects_kept > 0 ? 'warn' : earlier ? 'info' : 'good';
      return { redirect: `/ads/${id}`, notice: { tone, text: text.filter(Boolean).join(' ') } };
    },
  );
}

export const takedownPages: PageRoute[] = [
  { method: 'GET', path: '/takedowns', answer: list },
  { method: 'GET', path: '/ads/:id/take-down', answer: ask },
  { method: 'POST', path: '/ads/:id/take-down', answer: takeDown },
];

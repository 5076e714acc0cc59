import type { Row } from '@jobcache/database';
import { MAX_EXCERPT_LENGTH, parseOrRefuse } from '@jobcache/observation-schema';
import { takeDownAd, takedownRequestSchema } from '@jobcache/review';
import { getAdRow } from '@jobcache/review/internal';
import type { Answer, PageRoute, View, Visit } from '../page.js';
import { href } from '../paths.js';
import { titleOf } from '../queries/ad-records.js';
import { cursorQuery, listTakedowns } from '../queries/lists.js';
import { shortUrl } from '../ui/format.js';
import {
  Badge,
  Buttons,
  Card,
  Empty,
  Facts,
  Field,
  Form,
  Heading,
  NextPage,
  Problem,
  Table,
  Time,
} from '../ui/parts.js';

async function list({ database, query }: Visit): Promise<View> {
  const { items, next } = await listTakedowns(database, parseOrRefuse(cursorQuery, query).after);
  const content = (
    <>
      <Heading title="Takedowns" lead="Ads that were deleted with their evidence. They are not crawled again." />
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
                    <a href={href(`/ads/${ad_id}`)}>{shortUrl(url)}</a>{' '}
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
      <NextPage path="/takedowns" query={{ after: next }} />
    </>
  );
  return { title: 'Takedowns', section: 'takedowns', content };
}

/** What stands at an ad's address once it is gone. */
export function takenDownView({ ad_id, url, reason, taken_down_at, objects_left }: Row<'takedowns'>): View {
  const content = (
    <>
      <Heading title="This ad was taken down" lead={shortUrl(url)} up={['Takedowns', href('/takedowns')]} />
      <Card>
        <Facts facts={{ Reason: reason, 'Taken down': <Time at={taken_down_at} />, Ad: <code>{ad_id}</code> }} />
      </Card>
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

async function ask({ database, params }: Visit): Promise<View> {
  const ad = await getAdRow(database, params.id ?? '');
  const back = href(`/ads/${ad.ad_id}`);
  const content = (
    <>
      <Heading title="Take this ad down" lead={shortUrl(ad.url)} up={[titleOf(ad), back]} />
      <Form action={`/ads/${ad.ad_id}/take-down`} layout="card stack narrow">
        <p class="notice bad">This cannot be undone.</p>
        <ul>
          <li>Its values, disputes and evidence are deleted, and it leaves search.</li>
          <li>Its stored pages are deleted, unless another ad cites them.</li>
          <li>It is not crawled again, and Observations of it are refused.</li>
          <li>The role's ads in other languages stay. Take each down on its own page.</li>
        </ul>
        <Field label="Reason" hint="kept with the URL">
          <input name="reason" required maxLength={MAX_EXCERPT_LENGTH} />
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
  const { ad_id } = await takeDownAd(visit, visit.params.id ?? '', parseOrRefuse(takedownRequestSchema, visit.form));
  return { redirect: `/ads/${ad_id}`, notice: 'taken_down' };
}

export const takedownPages: PageRoute[] = [
  { method: 'GET', path: '/takedowns', answer: list },
  { method: 'GET', path: '/ads/:id/take-down', answer: ask },
  { method: 'POST', path: '/ads/:id/take-down', answer: takeDown },
];

import type { Database } from '@jobcache/database';
import { createToken, listTokens, revokeToken, type TokenInfo } from '@jobcache/devices';
import { parseOrRefuse, RefusedError } from '@jobcache/observation-schema';
import type { VNode } from 'preact';
import { filledIn, orAgain } from '../forms.js';
import type { Answer, PageRoute, View, Visit } from '../page.js';
import { offsetQuery, sliceOf } from '../queries/lists.js';
import { labelOf, quote } from '../ui/format.js';
import { Pager } from '../ui/pager.js';
import { Badge, Card, Empty, Form, Heading, NameForm, Table, Time } from '../ui/parts.js';
import { Secret } from '../ui/secret.js';

/** A device's token comes and goes with its device. */
const operatorTokens = async (database: Database): Promise<TokenInfo[]> =>
  (await listTokens(database)).filter(({ kind }) => kind !== 'device');

function Revoke({ token: { token_id, name, revoked_at } }: { token: TokenInfo }): VNode {
  return revoked_at ? (
    <span class="muted">
      Revoked <Time at={revoked_at} />
    </span>
  ) : (
    <Form action={`/tokens/${token_id}/revoke`}>
      <button type="submit" aria-label={`Revoke ${name}`}>
        Revoke
      </button>
    </Form>
  );
}

async function list({ database, query }: Visit, draft: { name?: string; problem?: string } = {}): Promise<View> {
  const { items, next } = sliceOf((await operatorTokens(database)).reverse(), parseOrRefuse(offsetQuery, query).after);
  const content = (
    <>
      <Heading
        title="Tokens"
        lead="A read token opens search, look-ups, the feed and the metrics, and changes nothing."
      />
      <NameForm action="/tokens" hint="who or what will use it" button="Make a read token" {...draft} />
      {items.length === 0 ? (
        <Empty title="No tokens">Make one for each program that reads the cache.</Empty>
      ) : (
        <Card>
          <Table
            items={items}
            columns={[
              { name: 'Name', cell: ({ name }) => <b>{name}</b> },
              {
                name: 'Kind',
                cell: ({ kind }) => <Badge tone={kind === 'admin' ? 'warn' : 'info'}>{labelOf(kind)}</Badge>,
              },
              { name: 'Made', cell: ({ created_at }) => <Time at={created_at} /> },
              { name: 'Action', kind: 'action', cell: (token) => <Revoke token={token} /> },
            ]}
          />
        </Card>
      )}
      <Pager next={next} />
    </>
  );
  return { title: 'Tokens', section: 'tokens', content };
}

function add(visit: Visit): Promise<Answer> {
  const { database, origin } = visit;
  const { name = '' } = filledIn(visit.form);
  return orAgain(
    { name: 'Name' },
    (problem) => list(visit, { name, problem }),
    async () => {
      // Also keeps a reload of the answer from making another.
      if ((await operatorTokens(database)).some((token) => token.name === name && !token.revoked_at)) {
        throw new RefusedError(
          'invalid_request',
          `A token is named ${quote(name)} already. Revoke it, or choose another name.`,
        );
      }
      const { token } = await createToken(database, { kind: 'read', name });
      const command = `curl -H 'Authorization: Bearer ${token}' '${origin}/v1/search?q=nurse'`;
      const content = (
        <>
          <Heading title={name} up={['Tokens', '/tokens']} />
          <Secret token={token} use="Send it with each request:" command={command}>
            The read token {quote(name)} was made.
          </Secret>
        </>
      );
      return { title: 'New token', section: 'tokens', content };
    },
  );
}

async function revoke({ database, params: { id = '' } }: Visit): Promise<Answer> {
  const before = (await listTokens(database)).find(({ token_id }) => token_id === id);
  await revokeToken(database, id);
  const text = `The token ${quote(before?.name ?? id)} was revoked${before?.revoked_at ? ' already' : ''}.`;
  return { redirect: '/tokens', notice: { tone: before?.revoked_at ? 'info' : 'good', text } };
}

export const tokenPages: PageRoute[] = [
  { method: 'GET', path: '/tokens', answer: list },
  { method: 'POST', path: '/tokens', answer: add },
  { method: 'POST', path: '/tokens/:id/revoke', answer: revoke },
];

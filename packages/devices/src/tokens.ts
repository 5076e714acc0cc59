import { type Database, isoTime, type Queries, type Row, randomId } from '@jobcache/database';
import { parseOrRefuse, RefusedError, registerRequestSchema } from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';

export type TokenKind = 'admin' | 'read' | 'device';

export interface TokenInfo {
  token_id: string;
  kind: TokenKind;
  name: string;
  device_id: string | null;
  created_at: string;
  revoked_at: string | null;
}

export interface Principal {
  kind: TokenKind;
  device_id: string | null;
  revoked: boolean;
}

/** 256 random bits, so a plain hash is enough to store. */
export function newToken(kind: TokenKind): string {
  return randomId(`jc_${kind}_`, 32);
}

export function tokenRow(
  token: string,
  fields: Pick<Row<'tokens'>, 'kind' | 'name' | 'device_id' | 'created_at'>,
): Row<'tokens'> {
  return { token_hash: sha256(token), token_id: randomId('tok_', 6), revoked_at: null, ...fields };
}

export async function storeToken({ kysely }: Queries, row: Row<'tokens'>): Promise<void> {
  await kysely
    .insertInto('tokens')
    .values(row)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** The token is returned this once. Device tokens come from `registerDevice`. */
export async function createToken(
  database: Database,
  { kind, name }: { kind: 'admin' | 'read'; name: string },
): Promise<{ token_id: string; token: string }> {
  const token = newToken(kind);
  const row = tokenRow(token, {
    kind,
    name: parseOrRefuse(registerRequestSchema, { name }).name,
    device_id: null,
    created_at: database.now(),
  });
  await database.transaction((tx) => storeToken(tx, row));
  return { token_id: row.token_id, token };
}

export async function listTokens({ kysely }: Database): Promise<TokenInfo[]> {
  const rows = await kysely
    .selectFrom('tokens')
    .select(['token_id', 'kind', 'name', 'device_id', 'created_at', 'revoked_at'])
    .orderBy('created_at')
    .execute();
  return rows.map((row) => ({
    ...row,
    kind: row.kind as TokenKind,
    created_at: isoTime(row.created_at),
    revoked_at: isoTime(row.revoked_at),
  }));
}

export async function revokeToken(database: Database, tokenId: string): Promise<void> {
  const revoked = await database.kysely
    .updateTable('tokens')
    .set((is) => ({ revoked_at: is.fn.coalesce('revoked_at', is.val(database.now())) }))
    .where('token_id', '=', tokenId)
    .returning('token_id')
    .execute();
  if (revoked.length === 0) throw new RefusedError('unknown_token', 'No token has this id', 'token_id');
}

/** Who holds this token. It asks the database each time, so a revocation holds at once on every broker. */
export async function authenticate({ kysely }: Database, token: string): Promise<Principal | undefined> {
  const row = await kysely
    .selectFrom('tokens')
    .select(['kind', 'device_id', 'revoked_at'])
    .where('token_hash', '=', sha256(token))
    .executeTakeFirst();
  return row && { kind: row.kind as TokenKind, device_id: row.device_id, revoked: row.revoked_at !== null };
}

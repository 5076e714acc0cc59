/*
 * A browser trades the admin token for a session, so the token is in no cookie. Sessions are rows: every broker
 * knows them, and they end as soon as their token is revoked or replaced.
 */
import { type Database, randomId } from '@jobcache/database';
import { HOUR } from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';

export const SESSION_MS = 12 * HOUR;

export class Sessions {
  readonly #database: Database;
  readonly #adminHash: string;

  constructor(database: Database, adminToken: string) {
    this.#database = database;
    this.#adminHash = sha256(adminToken);
  }

  async #isAdmin(tokenHash: string): Promise<boolean> {
    if (tokenHash === this.#adminHash) return true;
    const token = await this.#database.kysely
      .selectFrom('tokens')
      .select(['kind', 'revoked_at'])
      .where('token_hash', '=', tokenHash)
      .executeTakeFirst();
    return token?.kind === 'admin' && token.revoked_at === null;
  }

  /** The new session's secret, or undefined if this is no admin token. */
  async open(token: string): Promise<string | undefined> {
    const token_hash = sha256(token);
    if (!(await this.#isAdmin(token_hash))) return undefined;
    const { kysely, now } = this.#database;
    const secret = randomId('', 32);
    await kysely.deleteFrom('console_sessions').where('expires_at', '<=', now()).execute();
    await kysely
      .insertInto('console_sessions')
      .values({ session_hash: sha256(secret), token_hash, expires_at: now() + SESSION_MS })
      .execute();
    return secret;
  }

  async isOpen(secret: string): Promise<boolean> {
    const session = await this.#database.kysely
      .selectFrom('console_sessions')
      .select('token_hash')
      .where('session_hash', '=', sha256(secret))
      .where('expires_at', '>', this.#database.now())
      .executeTakeFirst();
    return session !== undefined && this.#isAdmin(session.token_hash);
  }

  async close(secret: string): Promise<void> {
    await this.#database.kysely.deleteFrom('console_sessions').where('session_hash', '=', sha256(secret)).execute();
  }
}

/** Goes into each form. Another site can neither read nor derive it, and it does not give the secret away. */
export function formKeyOf(secret: string): string {
  return sha256(`form ${secret}`);
}

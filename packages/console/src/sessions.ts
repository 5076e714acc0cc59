/*
 * A browser trades the admin token for a session, so the token is in no cookie. Sessions are rows: every broker
 * knows them, and they end as soon as their token is revoked or replaced.
 */
import { type Database, randomId } from '@jobcache/database';
import { HOUR, MINUTE } from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';
import type { Notice } from './page.js';

export const SESSION_MS = 12 * HOUR;
/** A browser follows a redirect at once. After this, a notice that nobody fetched may no longer be true. */
const NOTICE_MS = MINUTE;

type Waiting = Notice & { path: string; until: number };

export interface Session {
  secret: string;
  waiting?: Waiting;
}

export class Sessions {
  readonly #database: Database;
  readonly #isAdminHash: (tokenHash: string) => boolean;

  constructor(database: Database, isAdminHash: (tokenHash: string) => boolean) {
    this.#database = database;
    this.#isAdminHash = isAdminHash;
  }

  async #isAdmin(tokenHash: string): Promise<boolean> {
    if (this.#isAdminHash(tokenHash)) return true;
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

  async find(secret: string): Promise<Session | undefined> {
    const session = await this.#database.kysely
      .selectFrom('console_sessions')
      .select(['token_hash', 'notice'])
      .where('session_hash', '=', sha256(secret))
      .where('expires_at', '>', this.#database.now())
      .executeTakeFirst();
    if (!session || !(await this.#isAdmin(session.token_hash))) return undefined;
    return { secret, waiting: session.notice ? JSON.parse(session.notice) : undefined };
  }

  async #setNotice({ secret }: Session, waiting?: Waiting): Promise<void> {
    await this.#database.kysely
      .updateTable('console_sessions')
      .set({ notice: waiting ? JSON.stringify(waiting) : null })
      .where('session_hash', '=', sha256(secret))
      .execute();
  }

  /** A notice waits in the session's row, so no address can put words on a page, and any broker can show it. */
  leaveNotice(session: Session, path: string, notice: Notice): Promise<void> {
    return this.#setNotice(session, { ...notice, path, until: this.#database.now() + NOTICE_MS });
  }

  async takeNotice(session: Session, path: string): Promise<Notice | undefined> {
    const { waiting } = session;
    if (waiting?.path !== path || waiting.until <= this.#database.now()) return undefined;
    await this.#setNotice(session);
    return waiting;
  }

  async close(secret: string): Promise<void> {
    await this.#database.kysely.deleteFrom('console_sessions').where('session_hash', '=', sha256(secret)).execute();
  }
}

/** Goes into each form. Another site can neither read nor derive it, and it does not give the secret away. */
export function formKeyOf(secret: string): string {
  return sha256(`form ${secret}`);
}

import type { D1Binding } from '@jobcache/d1-commands';

// In a project with Cloudflare's types, these two are D1PreparedStatement and D1Database.
export interface Statement {
  first<Row>(): Promise<Row | null>;
}

export interface D1 extends D1Binding<Statement> {
  batch(statements: Statement[]): Promise<{ meta: { changes: number } }[]>;
}

export interface Env {
  DB: D1;
  /** The broker, and a read token for it. This Worker never writes there. */
  JOBCACHE_URL: string;
  JOBCACHE_READ_TOKEN: string;
}

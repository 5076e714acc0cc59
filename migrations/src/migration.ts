/** What a statement may not spell out itself, because the engines differ. */
export interface Ddl {
  engine: 'sqlite' | 'postgres' | 'cockroach';
  /** Text that sorts by its bytes, so that a key prefix is a range. */
  key: string;
  bytes: string;
  /** Ends the definition of a table whose rows are updated often, leaving them room to stay on their page. */
  roomy: string;
}

export interface Migration {
  name: string;
  /** Each runs on its own and may run twice: CockroachDB cannot roll DDL back. */
  statements(ddl: Ddl): string[];
}

/** SQLite has no IF NOT EXISTS for a column, and needs none: its migrations are one transaction. */
export function addColumns({ engine }: Ddl, table: string, columns: readonly string[]): string[] {
  const repeatable = engine === 'sqlite' ? '' : 'if not exists ';
  return columns.map((column) => `alter table ${table} add column ${repeatable}${column}`);
}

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

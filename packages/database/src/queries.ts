import {
  type DatabaseConnection,
  DefaultQueryExecutor,
  DummyDriver,
  Kysely,
  type OperationNode,
  type QueryResult,
  type RawBuilder,
  SelectQueryNode,
} from 'kysely';
import type { Effect, Engine, Run, Seam } from './engine.js';
import type { Tables } from './tables.js';

type Step = (tx: Queries) => unknown;
type ResultsOf<Steps extends readonly Step[]> = { [Index in keyof Steps]: Awaited<ReturnType<Steps[Index]>> };

/** What a statement is built on: the database itself, or one transaction. */
export interface Queries {
  kysely: Kysely<Tables>;
  seam: Seam;
  /** Runs raw SQL that only reads, and so may be repeated. Any other raw SQL counts as a write. */
  select<Output>(query: RawBuilder<Output>): Promise<Output[]>;
  /**
   * Runs the steps' statements in the order of the steps, and in one round trip: for the order of locks, and for a
   * statement that builds on the one before. Each step has to start its locks and writes before it waits for
   * anything. One that starts them later, when a step behind it has had its turn, fails.
   */
  inOrder<Steps extends readonly Step[]>(...steps: Steps): Promise<ResultsOf<Steps>>;
}

function effectOf(node: OperationNode): Effect {
  if (!SelectQueryNode.is(node) || node.with?.expressions.some(({ expression }) => effectOf(expression) !== 'read'))
    return 'write';
  return node.endModifiers?.length ? 'lock' : 'read';
}

/** Returns a maker of `Queries` that hand each statement to `run` within the very call that executes it. */
export function queriesFor({ dialect: parts, seam }: Engine): (run: Run) => Queries {
  const driver = new DummyDriver();
  const dialect = { ...parts, createDriver: () => driver };
  const [compiler, adapter] = [dialect.createQueryCompiler(), dialect.createAdapter()];

  return function queriesOn(run: Run): Queries {
    const connection: DatabaseConnection = {
      async executeQuery<Output>({ sql, parameters, query }: Parameters<DatabaseConnection['executeQuery']>[0]) {
        const { rows, changes } = await run(sql, parameters, effectOf(query));
        return { rows, numAffectedRows: BigInt(changes) } as QueryResult<Output>;
      },
      streamQuery(): never {
        throw new Error('Page by key instead of streaming: a cursor would hold its connection');
      },
    };
    // kysely's own provider waits for a connection, and statements could overtake each other meanwhile.
    const executor = new DefaultQueryExecutor(compiler, adapter, { provideConnection: (use) => use(connection) });
    const kysely = new Kysely<Tables>({ config: { dialect }, dialect, driver, executor });

    return {
      kysely,
      seam,
      async select<Output>(query: RawBuilder<Output>) {
        const { sql, parameters } = query.compile(kysely);
        return (await run(sql, parameters, 'read')).rows as Output[];
      },
      inOrder<Steps extends readonly Step[]>(...steps: Steps) {
        let turn = 0;
        const started = steps.map(async (step, index) => {
          turn = index;
          return step(
            queriesOn((sql, parameters, effect) =>
              effect === 'read' || index === turn
                ? run(sql, parameters, effect)
                : Promise.reject(new Error(`Step ${index + 1} of inOrder waited, and lost its turn for: ${sql}`)),
            ),
          );
        });
        return Promise.all(started) as Promise<ResultsOf<Steps>>;
      },
    };
  };
}

import { isDeepStrictEqual } from 'node:util';
import type { Database } from '@jobcache/database';
import {
  type ImportReport,
  type ImportRequest,
  importRequestSchema,
  parseAdapterKey,
  parseOrRefuse,
  RefusedError,
  type SourceRequest,
} from '@jobcache/observation-schema';
import { sourceFor } from './add-board.js';
import { type ListedBoard, readBoardList } from './board-list.js';
import { type PlannedSource, planSource, saveSources } from './save-sources.js';

/** Keeps each transaction short, so that leases and submits pass in between. */
const SOURCES_PER_TRANSACTION = 500;
const MAX_QUOTED_LENGTH = 200;

type Pace = Omit<ImportRequest, 'text'>;

const stated = <Settings extends object>(settings: Settings): Partial<Settings> =>
  Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)) as Partial<Settings>;

async function readSettings({ kysely }: Database): Promise<SourceRequest[]> {
  const rows = await kysely
    .selectFrom('sources')
    .leftJoin('boards', 'boards.source_id', 'sources.source_id')
    .leftJoin('tasks', 'tasks.task_id', 'boards.task_id')
    .select(['name', 'policy', 'adapter', 'url'])
    .execute();
  return rows.map(({ name, policy, adapter, url }) => ({
    ...JSON.parse(policy),
    name,
    board: adapter && url ? { adapter: parseAdapterKey(adapter), url } : undefined,
  }));
}

/** Decides what each line of a list comes to, given the sources that there are and the lines before it. */
class BoardImport {
  readonly report: ImportReport = { added: 0, updated: 0, unchanged: 0, refused: [] };
  readonly plans: PlannedSource[] = [];
  private readonly known: Map<string | undefined, SourceRequest>;
  private readonly names: Set<string>;
  private readonly earlier = new Map<string, ListedBoard>();

  constructor(
    sources: SourceRequest[],
    private readonly pace: Pace,
  ) {
    this.known = new Map(sources.map((source) => [source.board?.url, source]));
    this.names = new Set(sources.map(({ name }) => name));
  }

  take(listed: ListedBoard): void {
    try {
      if (listed.problem) throw new RefusedError('invalid_request', listed.problem);
      this.report[this.plan(listed)] += 1;
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      const { line, url } = listed;
      this.report.refused.push({
        line,
        url: url.slice(0, MAX_QUOTED_LENGTH),
        code: error.code,
        message: error.message,
      });
    }
  }

  private plan(listed: ListedBoard): 'added' | 'updated' | 'unchanged' {
    const { url, name, company } = listed;
    const wanted = sourceFor({ url, name, company, ...this.pace });
    const earlier = this.earlier.get(wanted.board.url);
    if (earlier && company && company !== earlier.company) {
      throw new RefusedError('invalid_request', `Line ${earlier.line} has the same board, but not this company`);
    }
    if (earlier) return 'unchanged';

    const source = this.known.get(wanted.board.url);
    if (!source && this.names.has(wanted.name)) {
      throw new RefusedError('invalid_request', 'Another source has this name. Give each board its own');
    }
    const request: SourceRequest = source ? { ...source, ...stated({ company, ...this.pace }) } : wanted;
    const plan = planSource(request);
    this.earlier.set(wanted.board.url, listed);
    this.names.add(request.name);
    if (isDeepStrictEqual(request, source)) return 'unchanged';
    this.plans.push(plan);
    return source ? 'updated' : 'added';
  }
}

/**
 * Adds the boards in a list of URLs, or in a CSV with the columns `url`, `name` and `company`. A bad line costs the
 * others nothing. A board that is a source already keeps its name and all that the import does not state, so it is
 * safe to run again.
 */
export async function importBoards(database: Database, request: ImportRequest): Promise<ImportReport> {
  const { text, ...pace } = parseOrRefuse(importRequestSchema, request);
  const boards = readBoardList(text);
  if (boards.length === 0) throw new RefusedError('invalid_request', 'The list holds no URL', 'text');
  const work = new BoardImport(await readSettings(database), pace);
  for (let start = 0; start < boards.length; start += SOURCES_PER_TRANSACTION) {
    for (const listed of boards.slice(start, start + SOURCES_PER_TRANSACTION)) work.take(listed);
    const plans = work.plans.splice(0);
    if (plans.length > 0) await database.transaction((tx) => saveSources(tx, plans, database.now()));
  }
  return work.report;
}

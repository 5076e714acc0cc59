import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as v from 'valibot';
import { isRefusalCode, OwnerRefusal, type OwnerRefusalCode } from './refusal.js';
import { projectedRows } from './sections.js';
import { MAX_PAGE_ROWS, OwnerView, PAGE_BYTES, type Page, type Pages } from './view.js';

const PAGE_TIMEOUT_MS = 10_000;
const EXIT_REFUSED = 2;
const SCRIPT = join('herdr-foreman', 'observer-view.py');
const SKILL_FOLDERS = ['.tessl/plugins/jbaruch/herdr-policy/skills', '.claude/skills', '.agents/skills'];

type Variables = Record<string, string | undefined>;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const pageSchema = v.object({
  schema_version: v.literal(2),
  kind: v.literal('observer_projection'),
  section: v.string(),
  rows: projectedRows,
  pagination: v.object({
    total: count,
    offset: count,
    limit: count,
    returned: count,
    omitted: count,
    next_offset: v.nullable(count),
  }),
  // A gap is a code. Anything else may quote the owner's files.
  gaps: v.optional(
    v.array(v.fallback(v.pipe(v.string(), v.regex(/^[\w:.-]{1,128}$/)), 'owner_evidence_unavailable')),
    [],
  ),
  context_complete: v.fallback(v.boolean(), false),
});
const pageJson = v.pipe(v.string(), v.parseJson(), pageSchema);
const refusalJson = v.pipe(v.string(), v.parseJson(), v.object({ error: v.custom<OwnerRefusalCode>(isRefusalCode) }));

function refusalFor(code: unknown, stderr: string): OwnerRefusalCode {
  if (code === 'ENOENT') return 'owner_projection_installation_unavailable';
  if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return 'owner_projection_contract_unavailable';
  const refusal = v.safeParse(refusalJson, stderr);
  return code === EXIT_REFUSED && refusal.success ? refusal.output.error : 'owner_projection_unavailable';
}

/** Pages from the foreman's own `observer-view.py`, which reads whatever version of the state that foreman writes. */
class InstalledView implements Pages {
  constructor(
    private readonly viewer: Viewer & { script: string },
    private readonly statePath: string,
  ) {}

  async page(section: string, offset: number = 0, limit: number = MAX_PAGE_ROWS): Promise<Page> {
    const flags = { '--state': this.statePath, '--section': section, '--offset': offset, '--limit': limit };
    const { success, output: page } = v.safeParse(pageJson, await this.run(Object.entries(flags).flat().map(String)));
    if (!success || page.section !== section || page.pagination.offset !== offset) {
      throw new OwnerRefusal('owner_projection_contract_unavailable');
    }
    if ((page.pagination.next_offset ?? Number.POSITIVE_INFINITY) <= offset) {
      throw new OwnerRefusal('owner_projection_cursor_invalid');
    }
    return { ...page, authorizes_dispatch: false, authorizes_progression: false, budget: { output_bytes: PAGE_BYTES } };
  }

  private run(parameters: string[]): Promise<string> {
    const { script, variables, deadline = Number.POSITIVE_INFINITY } = this.viewer;
    const timeout = Math.ceil(Math.min(PAGE_TIMEOUT_MS, deadline - performance.now()));
    const env = { ...variables, PYTHONDONTWRITEBYTECODE: '1' };
    return new Promise((done, fail) => {
      if (timeout <= 0) throw new OwnerRefusal('owner_projection_unavailable');
      if (!existsSync(script)) throw new OwnerRefusal('owner_projection_installation_unavailable');
      const options = { env, timeout, killSignal: 'SIGKILL', maxBuffer: PAGE_BYTES } as const;
      const child = execFile('python3', [script, ...parameters], options, (error, stdout, stderr) =>
        error ? fail(new OwnerRefusal(refusalFor(error.code, stderr))) : done(stdout),
      );
      child.stdin?.end();
    });
  }
}

/** How owners are read: through the foreman's own view if one is installed. */
export interface Viewer {
  script: string | undefined;
  variables: Variables;
  /** On the clock of `performance.now()`. No page is waited for beyond it. */
  deadline?: number;
}

/** `observer.sh` names the script beside its own skill. The working directory is never searched for code to run. */
export function viewerOf(variables: Variables, home: string, budgetMs?: number): Viewer {
  const named = variables.HERDR_FOREMAN_VIEW;
  const installed = SKILL_FOLDERS.map((folder) => join(home, folder, SCRIPT));
  const script = named ? resolve(named) : installed.find((path) => existsSync(path));
  return { script, variables, deadline: budgetMs === undefined ? undefined : performance.now() + budgetMs };
}

export function pagesOf({ script, ...viewer }: Viewer, statePath: string): Pages {
  return script ? new InstalledView({ ...viewer, script }, statePath) : new OwnerView(statePath);
}

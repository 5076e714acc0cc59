import { existsSync } from 'node:fs';
import { secondsOf } from '@jobcache/native-logs';
import { canonicalJson, type EnabledConfig, type MetaRecords } from '@jobcache/observer-store';
import {
  type Assignment,
  type Closure,
  canonicalOwnerPath,
  defaultOwnerOf,
  type OwnerBinding,
  ownerStamp,
  pagesOf,
  type Quota,
  type RowValues,
  readSection,
  scanRegistry,
  type Viewer,
  valuesOf,
  viewerOf,
} from '@jobcache/owner-view';
import { homeOf, type Variables } from '../environment.js';

export const MAX_OWNERS = 32;
/** For all of the foremen's own views in one sample. */
const VIEW_BUDGET_MS = 20_000;
/** A view that hangs is not waited for again at every change of status. */
const RETRY_SECONDS = 60;

export interface Owner {
  path: string;
  binding: OwnerBinding | null;
  /** Absent when the current section failed: the counts are then unknown. */
  context?: RowValues['context'];
  assignments: Assignment[];
  quota: Quota[];
  /** Absent when the closures section failed. Those counted long ago may be left out. */
  closures?: Closure[];
  /** What kept the binding from being read. */
  bindingGaps: string[];
  /** What is missing from the rest, which matters only while the owner is live. */
  gaps: string[];
}

/** One sample's reading of the owners. */
interface Round {
  config: EnabledConfig;
  watermarks: MetaRecords['closures'] | undefined;
  coverage: Set<string>;
  now: number;
}

async function readOwner(viewer: Viewer, path: string, { config, watermarks }: Round): Promise<Owner> {
  const deferred = watermarks?.deferred?.[path] ?? [];
  const counted = Math.min(watermarks?.by_owner[path] ?? -1, ...deferred.map((sequence) => sequence - 1));
  const isOld = ({ sequence, at }: Closure): boolean =>
    (sequence !== null && sequence <= counted) || secondsOf(at) < config.started_at;
  const pages = pagesOf(viewer, path);
  const [binding, current, closures] = await Promise.all([
    readSection(pages, 'binding'),
    readSection(pages, 'current'),
    // They come newest first, and each page of the foreman's own view is a process.
    readSection(pages, 'closures', (page) => valuesOf(page, 'closure').every(isOld)),
  ]);
  return {
    path,
    binding: valuesOf(binding, 'binding')[0] ?? null,
    context: valuesOf(current, 'context')[0],
    assignments: valuesOf(current, 'assignment'),
    quota: valuesOf(current, 'quota'),
    closures: closures.rows && valuesOf(closures, 'closure'),
    bindingGaps: binding.gaps,
    gaps: [...current.gaps, ...closures.gaps],
  };
}

const claimOf = ({ identity, generation }: OwnerBinding): string => canonicalJson([identity, generation]);

/** Reads owners through the pages of their view alone, and again only when their files have changed. */
export class OwnerReader {
  private known = new Map<string, { stamp: string; at: number; value: unknown }>();

  constructor(private readonly variables: Variables) {}

  async read(round: Round): Promise<Owner[]> {
    const viewer = viewerOf(this.variables, homeOf(this.variables), VIEW_BUDGET_MS);
    const before = this.known;
    this.known = new Map();
    const recall: Recall = async (name, path, read, failed) => {
      const stamp = `${ownerStamp(path)} ${viewer.script && ownerStamp(viewer.script)}`;
      const last = before.get(`${name} ${path}`);
      const value = last?.value as Awaited<ReturnType<typeof read>>;
      // A failure may pass without the files changing.
      const stands = last?.stamp === stamp && (!failed(value) || Math.abs(round.now - last.at) < RETRY_SECONDS);
      const entry = stands ? { ...last, value } : { stamp, at: round.now, value: await read() };
      this.known.set(`${name} ${path}`, entry);
      return entry.value;
    };

    const owners: Owner[] = [];
    for (const path of await discover(viewer, round, recall)) {
      const read = (): Promise<Owner> => readOwner(viewer, path, round);
      const owner = await recall('owner', path, read, (last) => !last.binding || !last.context || !last.closures);
      for (const gap of owner.bindingGaps) round.coverage.add(gap);
      owners.push(owner);
    }
    return owners;
  }
}

type Recall = <Value>(
  name: string,
  path: string,
  read: () => Promise<Value>,
  failed: (value: Value) => boolean,
) => Promise<Value>;

/** Selected owners first, then the default one, then those whose receipt is still their binding. */
async function discover(viewer: Viewer, { config, coverage }: Round, recall: Recall): Promise<string[]> {
  const fallback = defaultOwnerOf(config.owner_root);
  const paths = new Set([...config.states, ...(existsSync(fallback) ? [fallback] : [])].map(canonicalOwnerPath));
  const { receipts, gaps } = scanRegistry(config.owner_root);
  for (const gap of gaps) coverage.add(gap);

  const claims = new Map<string, Set<string>>();
  for (const receipt of receipts) {
    const path = canonicalOwnerPath(receipt.state_path);
    if (!paths.has(path)) claims.set(path, (claims.get(path) ?? new Set<string>()).add(claimOf(receipt)));
  }
  for (const path of [...claims.keys()].sort()) {
    if (paths.size > MAX_OWNERS) break;
    const readBinding = (): ReturnType<typeof readSection> => readSection(pagesOf(viewer, path), 'binding');
    const read = await recall('binding', path, readBinding, ({ rows }) => !rows);
    const [binding] = valuesOf(read, 'binding');
    if (!read.rows) for (const gap of ['factory_owner:source_unreadable', ...read.gaps]) coverage.add(gap);
    if (binding && claims.get(path)?.has(claimOf(binding))) paths.add(path);
  }
  if (paths.size > MAX_OWNERS) coverage.add('factory_sources_truncated');
  return [...paths].slice(0, MAX_OWNERS);
}

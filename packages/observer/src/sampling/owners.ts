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
  type SectionRead,
  scanRegistry,
  type Viewer,
  valuesOf,
  viewerOf,
} from '@jobcache/owner-view';
import { homeOf, type Variables } from '../environment.js';

export const MAX_OWNERS = 32;
/** For the foremen's own views in one sample. Discovery has its own, so that stale receipts cannot use it all. */
const DISCOVERY_BUDGET_MS = 10_000;
const READING_BUDGET_MS = 20_000;
/** A failure may pass, and a foreman's own view may read other files, without the owner's files changing. */
const REFRESH_SECONDS = 60;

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

/** What was read of each owner, until its files change. An owner that a sample does not ask for is forgotten. */
class Memory<Value> {
  private before = new Map<string, { stamp: string; at: number; value: Value }>();
  private kept: typeof this.before = new Map();

  beginSample(): void {
    [this.before, this.kept] = [this.kept, new Map()];
  }

  async recall(path: string, now: number, read: () => Promise<Value>, ages: (value: Value) => boolean): Promise<Value> {
    const stamp = ownerStamp(path);
    const last = this.before.get(path);
    const stands = last?.stamp === stamp && (!ages(last.value) || Math.abs(now - last.at) < REFRESH_SECONDS);
    const entry = stands ? last : { stamp, at: now, value: await read() };
    this.kept.set(path, entry);
    return entry.value;
  }
}

/** Reads owners through the pages of their view alone, and not again at every change of an agent's status. */
export class OwnerReader {
  private readonly bindings = new Memory<SectionRead>();
  private readonly owners = new Memory<Owner>();

  constructor(private readonly variables: Variables) {}

  async read(round: Round): Promise<Owner[]> {
    const paths = await this.discover(round);
    const viewer = this.viewerFor(READING_BUDGET_MS);
    const ages = ({ context, closures }: Owner): boolean => Boolean(viewer.script) || !context || !closures;
    const owners: Owner[] = [];
    this.owners.beginSample();
    for (const path of paths) {
      const owner = await this.owners.recall(path, round.now, () => readOwner(viewer, path, round), ages);
      for (const gap of owner.bindingGaps) round.coverage.add(gap);
      owners.push(owner);
    }
    return owners;
  }

  private viewerFor(budgetMs: number): Viewer {
    return viewerOf(this.variables, homeOf(this.variables), budgetMs);
  }

  /** Selected owners first, then the default one, then those whose receipt is still their binding. */
  private async discover({ config, coverage, now }: Round): Promise<string[]> {
    const fallback = defaultOwnerOf(config.owner_root);
    const paths = new Set([...config.states, ...(existsSync(fallback) ? [fallback] : [])].map(canonicalOwnerPath));
    const { receipts, gaps } = scanRegistry(config.owner_root);
    for (const gap of gaps) coverage.add(gap);

    const claims = new Map<string, Set<string>>();
    for (const receipt of receipts) {
      const path = canonicalOwnerPath(receipt.state_path);
      if (!paths.has(path)) claims.set(path, (claims.get(path) ?? new Set<string>()).add(claimOf(receipt)));
    }
    const viewer = this.viewerFor(DISCOVERY_BUDGET_MS);
    this.bindings.beginSample();
    for (const path of [...claims.keys()].sort()) {
      if (paths.size > MAX_OWNERS) break;
      // Receipts outlive their owners, and no process need be started to find one gone.
      const pages = pagesOf(existsSync(path) ? viewer : { ...viewer, script: undefined }, path);
      const read = await this.bindings.recall(
        path,
        now,
        () => readSection(pages, 'binding'),
        ({ rows }) => !rows,
      );
      const [binding] = valuesOf(read, 'binding');
      if (!read.rows) for (const gap of ['factory_owner:source_unreadable', ...read.gaps]) coverage.add(gap);
      if (binding && claims.get(path)?.has(claimOf(binding))) paths.add(path);
    }
    if (paths.size > MAX_OWNERS) coverage.add('factory_sources_truncated');
    return [...paths].slice(0, MAX_OWNERS);
  }
}

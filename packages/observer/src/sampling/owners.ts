import { existsSync } from 'node:fs';
import { canonicalJson, type EnabledConfig } from '@jobcache/observer-store';
import {
  type Assignment,
  attempt,
  type Closure,
  canonicalOwnerPath,
  defaultOwnerOf,
  type OwnerBinding,
  OwnerRefusal,
  OwnerView,
  ownerStamp,
  type ProjectedRow,
  type Quota,
  type RowValues,
  type Section,
  scanRegistry,
} from '@jobcache/owner-view';

export const MAX_OWNERS = 32;
/** Closures are bounded by the view's own history, and read whole: the watermark must not pass one unread. */
const MAX_PAGES: Record<Section, number> = { binding: 1, current: 8, closures: Number.POSITIVE_INFINITY };

interface SectionRead {
  /** Absent if the section was refused. */
  rows?: ProjectedRow[];
  gaps: string[];
}

export interface Owner {
  path: string;
  binding: OwnerBinding | null;
  /** Absent when the current section failed: the counts are then unknown. */
  context?: RowValues['context'];
  assignments: Assignment[];
  quota: Quota[];
  /** Absent when the closures section failed. */
  closures?: Closure[];
  /** What kept the binding from being read. */
  bindingGaps: string[];
  /** What is missing from the rest, which matters only while the owner is live. */
  gaps: string[];
}

function readSection(view: OwnerView, section: Section): SectionRead {
  const read = attempt(() => {
    const rows: ProjectedRow[] = [];
    for (let pages = 1, offset = 0; ; pages++) {
      const page = view.page(section, offset);
      rows.push(...page.rows);
      if (page.pagination.next_offset === null) return { rows, gaps: page.gaps };
      if (pages === MAX_PAGES[section]) return { rows, gaps: [...page.gaps, 'owner_projection_pages_omitted'] };
      offset = page.pagination.next_offset;
    }
  });
  if (!(read instanceof OwnerRefusal)) return read;
  return { gaps: ['owner_evidence_unavailable', read.code, `owner_projection:${section}:${read.code}`] };
}

function valuesOf<Kind extends keyof RowValues>({ rows = [] }: SectionRead, kind: Kind): RowValues[Kind][] {
  return rows.filter((row) => row.kind === kind).map((row) => row.value as RowValues[Kind]);
}

function readOwner(path: string): Owner {
  const view = new OwnerView(path);
  const binding = readSection(view, 'binding');
  const current = readSection(view, 'current');
  const closures = readSection(view, 'closures');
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

/** Selected owners first, then the default one, then those whose receipt is still their binding. */
function discover(config: EnabledConfig, coverage: Set<string>): string[] {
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
    const read = readSection(new OwnerView(path), 'binding');
    const [binding] = valuesOf(read, 'binding');
    if (!read.rows) for (const gap of ['factory_owner:source_unreadable', ...read.gaps]) coverage.add(gap);
    if (binding && claims.get(path)?.has(claimOf(binding))) paths.add(path);
  }
  if (paths.size > MAX_OWNERS) coverage.add('factory_sources_truncated');
  return [...paths].slice(0, MAX_OWNERS);
}

/** Reads owners through the pages of their view alone, and again only when their files have changed. */
export class OwnerReader {
  private known = new Map<string, { stamp: string; owner: Owner }>();

  read(config: EnabledConfig, coverage: Set<string>): Owner[] {
    const before = this.known;
    this.known = new Map();
    return discover(config, coverage).map((path) => {
      const stamp = ownerStamp(path);
      const last = before.get(path);
      // A failure may pass without the files changing.
      const owner = last?.stamp === stamp && last.owner.context && last.owner.closures ? last.owner : readOwner(path);
      this.known.set(path, { stamp, owner });
      for (const gap of owner.bindingGaps) coverage.add(gap);
      return owner;
    });
  }
}

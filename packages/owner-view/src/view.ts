import { existsSync, lstatSync } from 'node:fs';
import { readState, readSupervision, type State, type Supervision, supervisionPathOf } from './owner-files.js';
import { attempt, OwnerRefusal } from './refusal.js';
import {
  type Assignment,
  assignmentsOf,
  bindingSection,
  closuresSection,
  currentSection,
  type ProjectedRow,
  type Projection,
} from './sections.js';

export const PAGE_BYTES = 16_384;
export const MAX_PAGE_ROWS = 50;

export type Section = 'binding' | 'current' | 'closures';

export interface Page {
  schema_version: 2;
  kind: 'observer_projection';
  section: string;
  rows: ProjectedRow[];
  pagination: {
    total: number;
    offset: number;
    limit: number;
    returned: number;
    omitted: number;
    next_offset: number | null;
  };
  gaps: string[];
  context_complete: boolean;
  authorizes_dispatch: false;
  authorizes_progression: false;
  budget: { output_bytes: number };
}

/** One owner's pages. A refusal is thrown, as an OwnerRefusal. */
export interface Pages {
  page(section: string, offset?: number, limit?: number): Page | Promise<Page>;
}

/** The form in which a page is printed, and measured against its budget. */
export function printPage(page: Page): string {
  return `${JSON.stringify(page, null, 2)}\n`;
}

function pageOf(section: string, { rows: all, gaps }: Projection, offset: number, limit: number): Page {
  const rows = all.slice(offset, offset + limit);
  const end = offset + rows.length;
  const omitted = all.length - rows.length;
  return {
    schema_version: 2,
    kind: 'observer_projection',
    section,
    rows,
    pagination: {
      total: all.length,
      offset,
      limit,
      returned: rows.length,
      omitted,
      next_offset: end < all.length ? end : null,
    },
    gaps,
    context_complete: omitted === 0 && gaps.length === 0,
    authorizes_dispatch: false,
    authorizes_progression: false,
    budget: { output_bytes: PAGE_BYTES },
  };
}

/** Calls `read` once, and from then on gives the same result or the same refusal. */
function once<Result extends object>(read: () => Result): () => Result {
  let result: Result | OwnerRefusal | undefined;
  return () => {
    result ??= attempt(read);
    if (result instanceof OwnerRefusal) throw result;
    return result;
  };
}

/** A read-only view of one owner. Each file is read once, so all pages come from one version of it. */
export class OwnerView implements Pages {
  private readonly sections: Map<string, () => Projection>;

  constructor(statePath: string) {
    const state = once((): State => readState(statePath));
    const supervision = once((): Supervision => {
      const found = readSupervision(statePath);
      if (!found && !existsSync(statePath)) throw new OwnerRefusal('owner_projection_source_unreadable');
      return found ?? { binding: null, holds: [], members: [] };
    });
    this.sections = new Map([
      ['binding', once(() => bindingSection(supervision()))],
      ['current', once(() => currentSection(supervision(), state()))],
      ['closures', once(() => closuresSection(state()))],
    ]);
  }

  /** A page of at most `limit` rows, fewer if they would not fit the budget. Throws an OwnerRefusal. */
  page(section: string, offset: number = 0, limit: number = MAX_PAGE_ROWS): Page {
    const project = this.sections.get(section);
    const valid = Number.isSafeInteger(offset) && offset >= 0 && Number.isInteger(limit) && limit >= 1;
    if (!project || !valid || limit > MAX_PAGE_ROWS) throw new OwnerRefusal('owner_projection_invalid_page');
    const projection = project();
    for (let rows = limit; rows >= 1; rows--) {
      const page = pageOf(section, projection, offset, rows);
      if (Buffer.byteLength(printPage(page)) <= PAGE_BYTES) return page;
    }
    throw new OwnerRefusal('owner_projection_row_exceeds_budget');
  }
}

/** Who held which task, for assignments that have ended, which no page shows. None if the files are of another version. */
export function finishedAssignmentsOf(statePath: string): Assignment[] {
  const finished = attempt(() => {
    const members = readSupervision(statePath)?.members.filter((member) => !member.active) ?? [];
    return members.length > 0 ? assignmentsOf(members, readState(statePath)) : [];
  });
  return finished instanceof OwnerRefusal ? [] : finished;
}

/** Changes whenever one of the owner's files does. */
export function ownerStamp(statePath: string): string {
  const stampOf = (path: string): string => {
    try {
      const { ino, size, ctimeMs } = lstatSync(path);
      return `${ino}:${size}:${ctimeMs}`;
    } catch {
      return 'unreadable';
    }
  };
  return `${stampOf(statePath)} ${stampOf(supervisionPathOf(statePath))}`;
}

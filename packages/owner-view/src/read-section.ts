import { OwnerRefusal } from './refusal.js';
import type { ProjectedRow, RowValues } from './sections.js';
import type { Pages, Section } from './view.js';

/** Closures have room for all of the view's history: a watermark must not pass one unread. */
const MAX_PAGES: Record<Section, number> = { binding: 1, current: 8, closures: 512 };

export interface SectionRead {
  /** Absent if the section was refused. */
  rows?: ProjectedRow[];
  gaps: string[];
}

/** A section's rows, to its end or to the page of which `isEnough` says so. */
export async function readSection(
  pages: Pages,
  section: Section,
  isEnough?: (page: SectionRead) => boolean,
): Promise<SectionRead> {
  const rows: ProjectedRow[] = [];
  try {
    for (let read = 1, offset = 0; ; read++) {
      const page = await pages.page(section, offset);
      rows.push(...page.rows);
      if (page.pagination.next_offset === null || isEnough?.(page)) return { rows, gaps: page.gaps };
      if (read === MAX_PAGES[section]) return { rows, gaps: [...page.gaps, 'owner_projection_pages_omitted'] };
      offset = page.pagination.next_offset;
    }
  } catch (error) {
    if (!(error instanceof OwnerRefusal)) throw error;
    return { gaps: ['owner_evidence_unavailable', error.code, `owner_projection:${section}:${error.code}`] };
  }
}

export function valuesOf<Kind extends keyof RowValues>({ rows = [] }: SectionRead, kind: Kind): RowValues[Kind][] {
  return rows.filter((row) => row.kind === kind).map((row) => row.value as RowValues[Kind]);
}

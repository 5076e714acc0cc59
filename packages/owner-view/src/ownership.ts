import { pagesOf, type Viewer } from './installed-view.js';
import { placementOf, readSupervision } from './owner-files.js';
import { readSection, valuesOf } from './read-section.js';
import { attempt, OwnerRefusal } from './refusal.js';
import { defaultOwnerOf, scanRegistry } from './registry.js';

export type Ownership = 'unowned' | 'owned' | 'unknown';

/** The panes that an owner holds, or nothing if they cannot be told. Only its own view can read a newer version. */
async function panesOf(owner: string, viewer?: Viewer): Promise<(string | null | undefined)[] | undefined> {
  const supervision = attempt(() => readSupervision(owner));
  if (!(supervision instanceof OwnerRefusal)) {
    const workers = supervision?.members.filter((member) => member.active) ?? [];
    return [supervision?.binding?.identity.pane_id, ...workers.map((member) => placementOf(member).pane_id)];
  }
  if (!viewer?.script) return undefined;
  const current = await readSection(pagesOf(viewer, owner), 'current');
  if (!current.rows || current.gaps.includes('owner_projection_pages_omitted')) return undefined;
  const workers = valuesOf(current, 'assignment').map(({ pane_id }) => pane_id);
  return [valuesOf(current, 'binding')[0]?.identity.pane_id, ...workers];
}

/**
 * Whether any foreman, running or not, holds one of these pane ids as its own or a worker's. A supervision file that
 * cannot be read might, so it gives `unknown`. A remote or damaged receipt matters only if it names the pane.
 */
export async function ownershipOf(
  paneIds: readonly string[],
  ownerRoot: string,
  selected: readonly string[],
  viewer?: Viewer,
): Promise<Ownership> {
  const { receipts, damaged, complete } = scanRegistry(ownerRoot);
  const owners = new Set([...selected, defaultOwnerOf(ownerRoot), ...receipts.map((receipt) => receipt.state_path)]);
  let known = complete && !damaged.some((json) => paneIds.some((id) => json.includes(JSON.stringify(id))));

  for (const owner of owners) {
    const held = await panesOf(owner, viewer);
    if (paneIds.some((id) => held?.includes(id))) return 'owned';
    known &&= held !== undefined;
  }
  return known ? 'unowned' : 'unknown';
}

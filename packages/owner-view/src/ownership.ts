import { placementOf, readSupervision } from './owner-files.js';
import { attempt, OwnerRefusal } from './refusal.js';
import { defaultOwnerOf, scanRegistry } from './registry.js';

export type Ownership = 'unowned' | 'owned' | 'unknown';

/**
 * Whether any foreman, running or not, holds one of these pane ids as its own or a worker's. A supervision file that
 * cannot be read might, so it gives `unknown`. A remote or damaged receipt matters only if it names the pane.
 */
export function ownershipOf(paneIds: readonly string[], ownerRoot: string, selected: readonly string[]): Ownership {
  const { receipts, damaged, complete } = scanRegistry(ownerRoot);
  const owners = new Set([...selected, defaultOwnerOf(ownerRoot), ...receipts.map((receipt) => receipt.state_path)]);
  let known = complete && !damaged.some((json) => paneIds.some((id) => json.includes(JSON.stringify(id))));

  for (const owner of owners) {
    const supervision = attempt(() => readSupervision(owner));
    if (supervision instanceof OwnerRefusal) known = false;
    else if (supervision) {
      const workers = supervision.members
        .filter((member) => member.active)
        .map((member) => placementOf(member).pane_id);
      const held = [supervision.binding?.identity.pane_id, ...workers];
      if (paneIds.some((id) => held.includes(id))) return 'owned';
    }
  }
  return known ? 'unowned' : 'unknown';
}

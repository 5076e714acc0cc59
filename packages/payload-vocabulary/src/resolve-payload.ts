import type { Cell } from './cell.js';
import { PAYLOAD_KEYS } from './keys.js';
import type { PayloadKey, PayloadValues } from './values.js';

const NEAREST_FIRST = ['workspaceJob', 'ad', 'role'] as const;

export type PayloadLevel = (typeof NEAREST_FIRST)[number];

/** Cells, or the bare values that reads give as `payload`. */
type Fields = { [Key in PayloadKey]?: Cell<Key> | PayloadValues[Key] };

/** An ad, a search result or a role, as a read gives it. */
interface ReadNode {
  payload: Partial<PayloadValues>;
  cells?: { [Key in PayloadKey]?: { level: 'ad' | 'role'; cleared: boolean } };
}

export type PayloadTree = { [Level in PayloadLevel]?: Fields | ReadNode | null };

export interface ResolvedPayload {
  payload: Partial<PayloadValues>;
  /** The level that gave each cell. A key that is here but not in `payload` was cleared at that level. */
  levels: { [Key in PayloadKey]?: PayloadLevel };
}

/** What a node says of a key: nothing, that it is cleared, or a value. */
function claimOf(
  node: Fields | ReadNode,
  key: PayloadKey,
  level: PayloadLevel,
): { level: PayloadLevel; value?: unknown } | undefined {
  if ('payload' in node) {
    const [value, cell] = [node.payload[key], node.cells?.[key]];
    if (value === undefined && !cell?.cleared) return undefined;
    return { level: cell?.level === 'role' ? 'role' : level, value };
  }
  const field = node[key];
  if (field === undefined || field === null) return undefined;
  if (typeof field !== 'object') return { level, value: field };
  if ('value' in field) return { level, value: field.value };
  if (!('cleared' in field)) return { level, value: field };
  if (field.cleared) return { level };
  throw new TypeError(`${level}.${key} has no value: a read's cells hold only provenance. Pass the whole read`);
}

/** Resolves role -> ad -> workspace job. The nearest cell wins, and a cleared one blocks what lies above it. */
export function resolvePayload(tree: PayloadTree): ResolvedPayload {
  const payload: Record<string, unknown> = {};
  const levels: ResolvedPayload['levels'] = {};
  for (const key of PAYLOAD_KEYS) {
    for (const level of NEAREST_FIRST) {
      const node = tree[level];
      const claim = node && claimOf(node, key, level);
      if (!claim) continue;
      levels[key] = claim.level;
      if (claim.value !== undefined) payload[key] = claim.value;
      break;
    }
  }
  return { payload, levels };
}

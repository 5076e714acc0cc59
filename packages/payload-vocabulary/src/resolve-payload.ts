import type { Payload } from './cell.js';
import { PAYLOAD_KEYS } from './keys.js';
import type { PayloadKey, PayloadValues } from './values.js';

const NEAREST_FIRST = ['workspaceJob', 'ad', 'role'] as const;

export type PayloadLevel = (typeof NEAREST_FIRST)[number];
export type PayloadTree = { [Level in PayloadLevel]?: Payload | null };

export interface ResolvedPayload {
  payload: Partial<PayloadValues>;
  /** The level that gave each cell. A key that is here but not in `payload` was cleared at that level. */
  levels: { [Key in PayloadKey]?: PayloadLevel };
}

/** Resolves role -> ad -> workspace job. The nearest cell wins, and a cleared one blocks what lies above it. */
export function resolvePayload(tree: PayloadTree): ResolvedPayload {
  const payload: Record<string, unknown> = {};
  const levels: ResolvedPayload['levels'] = {};
  for (const key of PAYLOAD_KEYS) {
    for (const level of NEAREST_FIRST) {
      const cell = tree[level]?.[key];
      if (!cell) continue;
      levels[key] = level;
      if ('value' in cell) payload[key] = cell.value;
      break;
    }
  }
  return { payload, levels };
}

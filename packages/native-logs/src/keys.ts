const LOW_LANE_BITS = 2 ** 21;

function avalanche(lane: number): number {
  const stirred = Math.imul(lane ^ (lane >>> 16), 0x7feb352d);
  const again = Math.imul(stirred ^ (stirred >>> 15), 0x846ca68b);
  return again ^ (again >>> 16);
}

/**
 * A 53-bit hash of `text` within `scope`, which may itself be a key. Keys are stored, so this must never change.
 * SHA-256 cost more than the rest of the accounting; a million keys collide here once in 18,000 ledgers.
 */
export function keyOf(scope: number, text: string): number {
  // Both lanes depend on all of the scope, or one id in two scopes would differ in only 21 bits.
  const upper = Math.floor(scope / LOW_LANE_BITS);
  let low = avalanche((scope & (LOW_LANE_BITS - 1)) ^ 0x243f6a88);
  let high = avalanche(upper ^ low);
  low ^= avalanche(high);
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    high = Math.imul(high ^ unit, 0x9e3779b1);
    high ^= high >>> 15;
    low = Math.imul((low + unit) | 0, 0x85ebca77);
    low ^= low >>> 13;
  }
  return (avalanche((high + avalanche(low)) | 0) >>> 0) * LOW_LANE_BITS + (avalanche(low ^ high) >>> 11);
}

/** A key for any parsed JSON, whatever the order of its members. No depth can overflow the stack. */
export function keyOfValue(value: unknown): number {
  let key = SCOPE.bytes as number;
  for (const pending = [value]; pending.length > 0; ) {
    const item = pending.pop();
    if (typeof item === 'string') key = keyOf(key, item);
    else if (typeof item !== 'object' || item === null) key = keyOf(key, `\0${item}`);
    else {
      const names = Object.keys(item).sort();
      key = keyOf(key, `\0{${names}`);
      for (const name of names) pending.push((item as Record<string, unknown>)[name]);
    }
  }
  return key;
}

/** Keeps the ids of different things apart. */
export const SCOPE = {
  response: 1,
  toolCall: 2,
  toolOutput: 3,
  toolError: 4,
  apiError: 5,
  compaction: 6,
  turn: 7,
  thread: 8,
  bytes: 9,
  grok: 10,
  pi: 11,
  opencode: 12,
} as const;

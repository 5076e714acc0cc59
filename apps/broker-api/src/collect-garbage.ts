import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Below this, V8 is left alone. */
const RESIDENT_BYTES = 160e6;
/** What must have been added since the last collection. The share keeps a large heap from being collected in vain. */
const MIN_GROWTH_BYTES = 24e6;
const MIN_GROWTH_SHARE = 0.125;

function allocated(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

/**
 * Admission bounds what is live, but on a roomy machine V8 lets garbage grow to several times that: 400 MB and more
 * under overload. A heap limit would turn a rare peak into a crash. The function returned here collects early instead,
 * if that is worth it, and is cheap to call otherwise.
 */
export function earlyCollector(): () => void {
  // Under steady load, too: by default the heap may grow fourfold between two full collections.
  setFlagsFromString('--heap-growing-percent=110');
  setFlagsFromString('--expose-gc');
  // Or dead buffers would still count as live after a collection.
  setFlagsFromString('--no-concurrent-array-buffer-sweeping');
  const collect: (options?: { type: 'minor' }) => void = runInNewContext('gc');
  let live = 0;
  const hasGrown = (): boolean => {
    const now = allocated();
    live = Math.min(live, now);
    return now - live >= Math.max(MIN_GROWTH_BYTES, live * MIN_GROWTH_SHARE);
  };
  return () => {
    if (!hasGrown() || process.memoryUsage.rss() < RESIDENT_BYTES) return;
    // Refused bodies die young, and that kind of collection is quick.
    collect({ type: 'minor' });
    if (!hasGrown()) return;
    collect();
    live = allocated();
  };
}

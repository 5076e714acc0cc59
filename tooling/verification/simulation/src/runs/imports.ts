import type { Values } from '@jobcache/cache-kit';
import { DAY } from '@jobcache/observation-schema';
import type { Chance } from '../world/chance.js';
import { falseValues } from '../world/lies.js';
import type { TrueAd } from '../world/site.js';
import type { World } from '../world/world.js';

/** Captures an ad now, perhaps wrongly or without its language, and has it drained up to `latestMs` later. */
export function capture(
  world: World,
  chance: Chance,
  { url, language, payload }: TrueAd,
  latestMs: number,
  withoutLanguage = 0.3,
): void {
  const wrong = chance.happens(0.5) ? chance.someOf(Object.entries(falseValues(chance)), 2) : [];
  const values: Values = { ...payload, ...Object.fromEntries(wrong) };
  const captured = { url, values, at: world.now, language: chance.happens(withoutLanguage) ? null : language };
  world.after(chance.happens(0.5) ? chance.below(Math.min(latestMs, 2 * DAY)) : 0, () => world.import(captured));
}

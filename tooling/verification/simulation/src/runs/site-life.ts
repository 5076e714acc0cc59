import { DAY } from '@jobcache/observation-schema';
import type { Chance } from '../world/chance.js';
import { CITIES, dayOf, type Job, LANGUAGES } from '../world/job.js';
import type { Site } from '../world/site.js';
import type { World } from '../world/world.js';

/** One job in five has a translation. */
export function postJob(site: Site, chance: Chance): Job {
  return site.post({ languages: chance.someOf(LANGUAGES, chance.happens(0.2) ? 2 : 1) });
}

function editJob(site: Site, job: Job, chance: Chance, now: number, keepsAds: boolean): void {
  const others = LANGUAGES.filter((language) => !job.languages.includes(language));
  const translated = job.languages.length > 1 ? job.languages.slice(1) : [...job.languages, chance.oneOf(others)];
  const edits: Partial<Job>[] = [
    { salary: chance.between(600, 1_200) * 100 },
    { salary: undefined },
    { city: chance.oneOf(CITIES) },
    { remark: `Ref. ${job.id}/${chance.below(1_000)}.` },
    { validThrough: chance.happens(0.3) ? undefined : dayOf(now + chance.between(400, 500) * DAY) },
    { languages: job.prefixed || site.kind === 'feed' ? translated : [chance.oneOf(others)] },
  ];
  // Nothing would tell the cache of a new page on a site without a listing.
  site.edit(job, chance.oneOf(keepsAds || (site.kind === 'pages' && job.prefixed) ? edits.slice(0, -1) : edits));
}

/**
 * Keeps a site as large as it is, while on average each job is edited once and ends once in `lifeMs`. Most close and
 * make way for a new one, and some move. Without `turnover` only their values are edited. It goes on
 * until the function that it returns is called.
 */
export function liveOn(world: World, site: Site, lifeMs: number, turnover = true): () => void {
  const chance = world.chance.fork();
  const gapMs = lifeMs / site.jobs.length / 2;
  let living = true;
  function change(): void {
    if (!living || site.jobs.length === 0) return;
    const job = chance.oneOf(site.jobs);
    if (!turnover || chance.happens(0.5)) editJob(site, job, chance, world.now, !turnover);
    else if (site.kind === 'pages') site.close(job);
    else if (chance.happens(0.2)) site.move(job, { redirect: chance.happens(0.5) });
    else {
      site.close(job);
      postJob(site, chance);
    }
    world.after(chance.wait(gapMs), change);
  }
  world.after(chance.wait(gapMs), change);
  return () => {
    living = false;
  };
}

import assert from 'node:assert/strict';
import { observationOf } from '@jobcache/cache-kit';
import { type Database, sql } from '@jobcache/database';
import type { Lease, Observation, Outcome } from '@jobcache/observation-schema';

export const HOST = 'jobs.example.com';

/** Every tenth page reads differently each time, which keeps conflicts and verifications going. */
const isRestless = (url: string): boolean => url.endsWith('0');

/** Each Observation leaves an annotation that names its lease, so that even a confirmation can be found afterwards. */
export function observationFor({ url, lease_id }: Lease): Observation {
  const values = isRestless(url)
    ? { title: lease_id }
    : { title: url, description: 'Duties and terms. '.repeat(160).trim() };
  return observationOf(url, values, { annotations: [{ id: 'mark', kind: 'lease', value: lease_id }] });
}

interface Entry {
  device_id: string;
  lease_id: string;
  outcome: Outcome;
}

const sequenceOf = ({ lease_id }: Entry): number => Number(lease_id.split('-')[1]);

/** What the broker has acknowledged, by URL. */
export class Ledger {
  readonly #entries = new Map<string, Entry[]>();
  size = 0;

  add(device_id: string, { url, lease_id }: Lease, outcome: Outcome): void {
    this.#entries.set(url, [...(this.#entries.get(url) ?? []), { device_id, lease_id, outcome }]);
    this.size++;
  }

  /** Throws unless the database holds just what was acknowledged. Every request must have had its answer. */
  async check({ kysely, seam }: Database): Promise<void> {
    const all = [...this.#entries.values()].flat();
    const marks = await kysely.selectFrom('ad_annotations').select('value').execute();
    const stored = new Set(marks.map(({ value }) => JSON.parse(value)));
    assert.equal(
      all.filter(({ lease_id }) => !stored.has(lease_id)).length,
      0,
      'acknowledged Observations are missing',
    );
    assert.equal(marks.length, all.length, 'an Observation is stored that was not acknowledged, or twice');

    const ads = await kysely
      .selectFrom('ads')
      .innerJoin('ad_state', 'ad_state.ad_id', 'ads.ad_id')
      .select(['url', 'title'])
      .execute();
    assert.equal(ads.length, this.#entries.size, 'ads are missing');
    const agreements: string[] = [];
    for (const { url, title } of ads) {
      const entries = this.#entries.get(url) ?? [];
      assert.equal(entries.filter(({ outcome }) => outcome === 'new').length, 1, `${url} was not new exactly once`);
      const titles = isRestless(url) ? entries.map(({ lease_id }) => lease_id) : [url];
      assert(titles.includes(JSON.parse(title ?? 'null')), `${url} has a title that nobody sent`);
      if (isRestless(url)) continue;
      const devices = entries.sort((a, b) => sequenceOf(a) - sequenceOf(b)).map(({ device_id }) => device_id);
      agreements.push(...devices.filter((id, index) => id !== devices[0] && id !== devices[index - 1]));
    }

    const devices = await kysely
      .selectFrom('devices')
      .select(['device_id', 'success_count', 'conflict_count'])
      .execute();
    const expected = devices.map(({ device_id }) => ({
      device_id,
      success_count: agreements.filter((id) => id === device_id).length,
      conflict_count: all.filter((entry) => entry.device_id === device_id && entry.outcome === 'conflict').length,
    }));
    assert.deepEqual(devices, expected, 'a counter moved twice, or not at all');

    if (seam.ddl.engine !== 'sqlite') return;
    assert.deepEqual((await sql`pragma integrity_check`.execute(kysely)).rows, [{ integrity_check: 'ok' }]);
  }
}

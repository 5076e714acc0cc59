import { expect, it } from 'vitest';
import { bin, cursor, idOf, job, NOW, openStore, refusal, sql } from '../test/scratch.js';
import { DAY_SECONDS, evict, saveReport } from './index.js';

const range = (length: number) => Array.from({ length }, (_, index) => index);

it('evicts by age, and raises the floor only for a source', () => {
  const store = openStore();
  store.put('bins', { key: 'old', at: NOW - 29 * DAY_SECONDS, value: bin() });
  store.put('sources', { key: 's', at: NOW - 27 * DAY_SECONDS, value: cursor('s', { watermark: 5 }) });
  evict(store, NOW);
  expect(store.get('retention')).toMatchObject({ bins_evicted: 1, sources_evicted: 0, telemetry_floor: 0 });
  const later = NOW + 2 * DAY_SECONDS;
  evict(store, later);
  expect(store.get('retention')).toMatchObject({ sources_evicted: 1, telemetry_floor: later, charged_through: 5 });
});

it('evicts the oldest rows over the count', () => {
  const store = openStore();
  store.write(() => {
    for (const n of range(20_003)) store.put('bins', { key: `b${n}`, at: NOW - n, value: bin() });
    for (const n of range(2050)) store.put('sources', { key: `s${n}`, at: NOW - n, value: cursor(`s${n}`) });
  });
  expect(evict(store, NOW)).toMatchObject({ bins: 3, sources: 2 });
  expect(store.earliest('bins')).toBe(NOW - 19_999);
});

it('trims bins, then sources, under byte pressure, and keeps the job, schedule and receipts', () => {
  const store = openStore();
  const padding = 'x'.repeat(200_000);
  const schedule = { schema_version: 1, last_analysis: 1, last_anomaly: idOf(3) } as const;
  store.write(() => {
    store.set('pending', job());
    store.set('schedule', schedule);
    saveReport(store, { id: idOf(9), kind: 'urgent', at: 1 }, Buffer.from('old'));
    for (const n of range(10)) store.put('bins', { key: `b${n}`, at: NOW, value: bin({ padding }) });
    for (const n of range(140)) store.put('sources', { key: `s${n}`, at: NOW, value: cursor(`s${n}`, { padding }) });
  });
  expect(evict(store, NOW)).toMatchObject({ bins: 10, sources: 64 });
  expect([store.pendingJob(), store.get('schedule'), store.count('reports')]).toEqual([job(), schedule, 1]);
});

it('deletes no record that it cannot read', () => {
  const store = openStore();
  sql(store.root, `INSERT INTO bins VALUES ('k', 1, '{"schema_version":2}')`);
  expect(() => evict(store, NOW)).toThrow(refusal('store_record_invalid'));
  expect(store.count('bins')).toBe(1);
});

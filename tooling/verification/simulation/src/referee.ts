import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import type { Database } from '@jobcache/database';
import { listDevices } from '@jobcache/devices';
import type { Lease, SubmitResult } from '@jobcache/observation-schema';
import type { Cells } from './boards.js';
import { DAY } from './chance.js';
import { type Dispute, IMPORTER, Model } from './model.js';

const SCORE_TOLERANCE = 1e-9;

/** What an Observation says. */
export interface Report {
  url: string;
  cells: Cells;
  observedAt: number;
}

interface Held {
  device: string;
  leasedAt: number;
  expiresAt: number;
  dispute: Dispute | undefined;
  closedBy?: { report: Report; result: SubmitResult } | 'failure';
}

const hashOf = (json: string): string => createHash('sha256').update(json).digest('hex');
const verdictOf = (result: SubmitResult): string => (result.status === 'accepted' ? result.outcome : result.error.code);
const valuesOf = (cells: Map<string, { value: string }> | undefined): Cells =>
  Object.fromEntries([...(cells ?? [])].map(([key, { value }]) => [key, value]));

/** Hears every reply of the broker in commit order, and throws at the first that the model would not have given. */
export class Referee {
  /** How often each outcome, refusal and rare path came up. */
  readonly paths: Record<string, number> = {};
  readonly model = new Model((path) => this.note(path));
  readonly #leases = new Map<string, Held>();
  /** The latest lease of each task. */
  readonly #latest = new Map<string, Held>();
  readonly #sequences = new Map<string, number>();

  note(path: string): void {
    this.paths[path] = (this.paths[path] ?? 0) + 1;
  }

  granted(device: string, leases: readonly Lease[], now: number): void {
    const { score = 0, stoppedUntil = 0 } = this.model.devices.get(device) ?? {};
    for (const { lease_id, url, expires_at, snapshot, verification } of leases) {
      assert(now >= stoppedUntil, 'a stopped device got a lease');
      assert(!this.#leases.has(lease_id), 'a lease was granted twice');
      const [task = ''] = lease_id.split('-');
      assert(!this.#isActive(this.#latest.get(task), now), 'a task has two active leases');

      const [first] = verification?.fields ?? [];
      const dispute = first && this.model.disputeOver(url, first.field);
      if (verification) {
        const expected = [...(dispute?.sides ?? [])].map(([field, sides]) => ({
          field,
          expected_hashes: sides.map(({ value }) => hashOf(value)),
        }));
        assert.deepEqual(new Set(verification.fields), new Set(expected), 'a verification asks about other values');
        assert(![...(dispute?.sides.values() ?? [])].flat().some(({ by }) => by === device), 'a party is the verifier');
      }
      if (snapshot) assert.equal(Object.keys(snapshot.hashes).length, this.model.ads.get(url)?.size);
      const held = { device, leasedAt: now, expiresAt: Date.parse(expires_at), dispute };
      this.#leases.set(lease_id, held);
      this.#latest.set(task, held);
    }
    if (leases.length === 0 || score >= 0.2) return;
    const active = [...this.#latest.values()].filter((held) => held.device === device && this.#isActive(held, now));
    assert.equal(active.length, 1, 'a distrusted device holds several leases');
  }

  renewed(leaseId: string, expiresAt: string | undefined, now: number): void {
    const held = this.#held(leaseId);
    assert.equal(expiresAt !== undefined, this.#isActive(held, now), 'a renewal got the wrong answer');
    if (expiresAt) held.expiresAt = Date.parse(expiresAt);
  }

  failed(leaseId: string): void {
    this.note('failed fetch');
    this.#held(leaseId).closedBy ??= 'failure';
  }

  malformed(device: string, result: SubmitResult, now: number): void {
    this.#expect(result, 'unknown_payload_key');
    this.model.drift(device, now);
  }

  /** Returns whether the Observation took effect now. */
  submitted(leaseId: string, report: Report, result: SubmitResult, now: number): boolean {
    const held = this.#held(leaseId);
    const { closedBy, device, leasedAt, dispute } = held;
    if (typeof closedBy === 'object' && closedBy.report === report) {
      this.note('resent');
      assert.deepEqual(result, closedBy.result, 'the same envelope got another result');
      return false;
    }
    if (!this.#isActive(held, now)) {
      assert.match(verdictOf(result), /^lease_(expired|closed)$/, 'a lease that had ended took an Observation');
      this.note(verdictOf(result));
      return false;
    }
    const seenAt = Math.min(Math.max(report.observedAt, leasedAt), now);
    this.#expect(result, this.model.observe(device, report.url, report.cells, seenAt, now, dispute));
    held.closedBy = { report, result };
    return true;
  }

  imported(sequence: number, { url, cells, observedAt }: Report, result: SubmitResult, now: number): void {
    const applied = this.#sequences.get(url) ?? 0;
    if (sequence <= applied) this.#expect(result, sequence === applied ? 'repeated' : 'command_superseded');
    else this.#expect(result, this.model.observe(IMPORTER, url, cells, observedAt, now));
    this.#sequences.set(url, Math.max(sequence, applied));
  }

  /** Compares the database with the model: every cell, counter and score, and the open verifications. */
  async audit(database: Database): Promise<void> {
    const { kysely } = database;
    const ads = await kysely.selectFrom('ads').selectAll().execute();
    assert.equal(ads.length, this.model.ads.size, 'the number of ads is wrong');
    for (const { ad_id, role_id, language, url, created_at, updated_at, ...cells } of ads) {
      const stored = Object.fromEntries(Object.entries(cells).filter(([, json]) => json !== null));
      assert.deepEqual(stored, valuesOf(this.model.ads.get(url)), `the payload of ${url} is wrong`);
    }

    for (const row of await listDevices(database)) {
      const { counts, score } = this.model.devices.get(row.device_id) ?? assert.fail('a device came from nowhere');
      assert.deepEqual(row, { ...row, ...counts }, `a counter of ${row.name} is wrong`);
      assert(
        Math.abs(row.trust_score - score) < SCORE_TOLERANCE,
        `${row.name} scores ${row.trust_score}, not ${score}`,
      );
    }

    const open = await kysely
      .selectFrom('disputes')
      .select(['url', 'detail', 'opened_at'])
      .where('closed_at', 'is', null)
      .execute();
    const fields = open.flatMap(({ url, detail }): string[] =>
      JSON.parse(detail).fields.map(({ field }: { field: string }) => `${url} ${field}`),
    );
    assert.equal(new Set(fields).size, fields.length, 'a field is in two open verifications');
    const expected = [...this.model.disputes].flatMap(({ url, sides }) =>
      [...sides.keys()].map((key) => `${url} ${key}`),
    );
    assert.deepEqual(fields.sort(), expected.sort(), 'other fields are in dispute');
    assert(
      open.every(({ opened_at }) => database.now() - opened_at < DAY),
      'a verification outlived its day',
    );
  }

  #held(leaseId: string): Held {
    return this.#leases.get(leaseId) ?? assert.fail('a lease came from nowhere');
  }

  #isActive(held: Held | undefined, now: number): boolean {
    if (!held || held.closedBy || now >= held.expiresAt) return false;
    return !held.dispute || this.model.disputes.has(held.dispute);
  }

  #expect(result: SubmitResult, verdict: string): void {
    assert.equal(verdictOf(result), verdict);
    this.note(verdict);
  }
}

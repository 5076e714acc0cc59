/*
 * What the specification and docs/trust.md say should happen, one event after another. It imports nothing from the
 * product and spells out its own numbers, so that a mistake there is not repeated here.
 */
import { type Cells, CLOSED } from './boards.js';
import { DAY, HOUR, MINUTE } from './chance.js';

export const IMPORTER = 'an import';
const VOLATILE = ['description', 'workload', 'salary', 'valid_through', 'listing_status'];

export interface Cell {
  value: string;
  writer: string;
  confirmer?: string;
  /** Its latest confirmation. */
  seenAt: number;
  /** Whether anybody but the writer has seen it. */
  witnessed: boolean;
}

interface Side {
  value: string;
  by: string | undefined;
  seenAt: number;
  /** Whether it loses to a later side that wins. */
  exposed: boolean;
}

export interface Dispute {
  url: string;
  round: number;
  openedAt: number;
  sides: Map<string, Side[]>;
  fine?: { device: string; amount: number };
}

export class Device {
  score = 0.5;
  counts = { success_count: 0, conflict_count: 0, verification_win_count: 0, verification_loss_count: 0 };
  stoppedUntil = 0;
  finedAt = -Infinity;

  doubt(): number {
    const before = this.score;
    if (before > 0.3) this.score = Math.max(0.3, before * 0.95);
    return before - this.score;
  }
}

export class Model {
  readonly ads = new Map<string, Map<string, Cell>>();
  readonly devices = new Map<string, Device>();
  readonly disputes = new Set<Dispute>();
  /** By URL and field. */
  readonly #quarrels = new Map<string, { openedAt: number[]; coolUntil: number }>();

  /** `note` hears of the rare paths, so that a run can show that it took them. */
  constructor(readonly note: (path: string) => void) {}

  disputeOver(url: string, key: string): Dispute | undefined {
    return [...this.disputes].find((dispute) => dispute.url === url && dispute.sides.has(key));
  }

  /** Applies an accepted Observation, and returns its outcome. */
  observe(by: string, url: string, cells: Cells, seenAt: number, now: number, answers?: Dispute): string {
    const known = this.ads.get(url);
    const ad = known ?? new Map<string, Cell>();
    this.ads.set(url, ad);
    const sides = new Map<string, Side[]>();
    let [moved, agrees] = [false, false];
    for (const [key, value] of Object.entries(cells)) {
      const cell = ad.get(key);
      if (cell?.value === value) {
        agrees ||= by !== cell.writer && by !== cell.confirmer;
        cell.witnessed ||= by !== cell.writer;
        cell.confirmer = by;
        cell.seenAt = Math.max(cell.seenAt, seenAt);
        continue;
      }
      if (cell && this.#conflicts(by, url, key, cell, seenAt, now)) {
        const backer = by === cell.writer ? (by === cell.confirmer ? undefined : cell.confirmer) : cell.writer;
        const exposed = !cell.witnessed && seenAt - cell.seenAt <= HOUR;
        const earlier = { value: cell.value, by: backer, seenAt: cell.seenAt, exposed };
        sides.set(key, [earlier, { value, by, seenAt, exposed: false }]);
      }
      const witnessed = answers?.sides.get(key)?.some((side) => side.value === value) ?? false;
      ad.set(key, { value, writer: by, seenAt, witnessed });
      moved = true;
    }

    const device = this.devices.get(by);
    if (device && agrees && !moved) {
      device.score += 0.02 * (1 - device.score);
      device.counts.success_count++;
    }
    const gone = Object.keys(cells).length === 1 && cells.listing_status === CLOSED;
    const settles = answers && (gone || [...answers.sides.keys()].some((key) => key in cells));
    if (settles) this.#close(answers, now, { by, cells, seenAt });
    if (sides.size > 0) this.#open(by, url, sides, now);
    if (!known) return 'new';
    if (sides.size > 0) return 'conflict';
    if (settles) return 'verified';
    return moved ? 'changed' : 'confirmed';
  }

  /** A malformed envelope. */
  drift(by: string, now: number): void {
    const device = this.devices.get(by);
    if (!device || now - device.finedAt < MINUTE) return;
    device.finedAt = now;
    device.doubt();
  }

  expireDisputes(now: number): void {
    for (const dispute of this.disputes) {
      if (now - dispute.openedAt < DAY) continue;
      this.note('expired dispute');
      this.#close(dispute, now);
    }
  }

  #quarrel(url: string, key: string): { openedAt: number[]; coolUntil: number } {
    const quarrel = this.#quarrels.get(`${url} ${key}`) ?? { openedAt: [], coolUntil: 0 };
    this.#quarrels.set(`${url} ${key}`, quarrel);
    return quarrel;
  }

  #conflicts(by: string, url: string, key: string, cell: Cell, seenAt: number, now: number): boolean {
    if (now - Math.min(cell.seenAt, seenAt) > (VOLATILE.includes(key) ? HOUR : 12 * HOUR)) return false;
    if (by !== IMPORTER && by === cell.writer && !cell.witnessed) return false;
    if (this.disputeOver(url, key)) return false;
    const cooling = now < this.#quarrel(url, key).coolUntil;
    if (cooling) this.note('cooldown');
    return !cooling;
  }

  #open(by: string, url: string, sides: Dispute['sides'], now: number): void {
    const device = this.devices.get(by);
    if (device) device.counts.conflict_count++;
    this.disputes.add({ url, round: 1, openedAt: now, sides, fine: device && { device: by, amount: device.doubt() } });
    for (const key of sides.keys()) {
      const quarrel = this.#quarrel(url, key);
      quarrel.openedAt.push(now);
      if (quarrel.openedAt.filter((time) => now - time < DAY).length >= 3) quarrel.coolUntil = now + DAY;
    }
  }

  #close(dispute: Dispute, now: number, answer?: { by: string; cells: Cells; seenAt: number }): void {
    this.disputes.delete(dispute);
    const [winners, losers] = [new Set<string | undefined>(), new Set<string | undefined>()];
    const again: Dispute['sides'] = new Map();
    for (const [key, sides] of dispute.sides) {
      if (dispute.round === 2) this.#quarrel(dispute.url, key).coolUntil = now + DAY;
      const value = answer?.cells[key];
      if (!answer || !value) continue;
      const right = sides.findIndex((side) => side.value === value);
      if (right >= 0) {
        winners.add(sides[right]?.by);
        for (const [index, side] of sides.entries())
          if (index > right || (index < right && side.exposed)) losers.add(side.by);
      } else if (dispute.round === 1) {
        const [first, second] = sides as [Side, Side];
        const third = { value, by: answer.by, seenAt: answer.seenAt, exposed: false };
        again.set(key, [first, { ...second, exposed: answer.seenAt - second.seenAt <= HOUR }, third]);
      }
    }

    let { fine } = dispute;
    const undecided = again.size > 0 && !winners.has(fine?.device);
    for (const [id, device] of this.devices) {
      if (losers.has(id)) {
        device.counts.verification_loss_count++;
        device.score *= 0.7;
        if (device.score < 0.2) device.stoppedUntil = now + DAY;
      } else if (winners.has(id)) device.counts.verification_win_count++;
      if (id !== fine?.device || (undecided && !losers.has(id))) continue;
      if (!losers.has(id)) device.score = Math.min(1, device.score + fine.amount);
      fine = undefined;
    }
    if (again.size === 0) return;
    this.note('second round');
    this.disputes.add({ url: dispute.url, round: 2, openedAt: now, sides: again, fine });
  }
}

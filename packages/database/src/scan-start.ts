import type { Database } from './database.js';

/** How far behind the present a new row's time may be, through a slow commit or another machine's clock. */
const MARGIN_MS = 60_000;
const MOVE_EVERY_MS = 10_000;
/** A row that came in later than the margin allows waits no longer than this. */
const FULL_SCAN_EVERY_MS = 600_000;

export interface Scan<Row> {
  /** The present, by the clock that gives rows their time. */
  present(): number | Promise<number>;
  /** The waiting rows from this time on, oldest first. */
  read(from: number): Promise<Row[]>;
  timeOf(row: Row): number;
}

/**
 * Remembers where the live rows begin in a table that is written at its end and deleted from its start. CockroachDB
 * keeps deleted rows for hours, and a scan with no lower bound would cross them all.
 */
export class ScanStart {
  #from = 0;
  #movedAt = -Infinity;
  #fullScanAt = -Infinity;

  constructor(private readonly database: Pick<Database, 'now'>) {}

  async scan<Row>({ present, read, timeOf }: Scan<Row>): Promise<Row[]> {
    const now = this.database.now();
    if (Math.abs(now - this.#movedAt) < MOVE_EVERY_MS) return read(this.#from);
    const full = Math.abs(now - this.#fullScanAt) >= FULL_SCAN_EVERY_MS;
    const settled = (await present()) - MARGIN_MS;
    const rows = await read(full ? 0 : Math.min(this.#from, settled));
    this.#from = rows[0] === undefined ? settled : Math.min(settled, timeOf(rows[0]));
    this.#movedAt = now;
    if (full) this.#fullScanAt = now;
    return rows;
  }
}

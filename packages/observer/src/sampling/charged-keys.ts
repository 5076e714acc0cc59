import { Ledger } from '@jobcache/native-logs';
import { type Cursor, type Row, recordEviction, type Store } from '@jobcache/observer-store';

/** A quarter of the store, so that keys never crowd out the bins. It holds about 2 GB of logs. */
const MAX_KEY_BYTES = 8 * 2 ** 20;
const TRIMMED_SHARE = 0.75;
/** Enough for a response that is still growing. */
const KEPT_TAIL_BYTES = 512;

function cursorsOf(store: Store): Row<Cursor>[] {
  return [...store.rows('sources')].filter((row): row is Row<Cursor> => !row.value.kind);
}

/** The ledger of every stored cursor's keys. It is loaded only when some log has grown. */
export class ChargedKeys {
  private loaded: Ledger | undefined;
  private bytes = 0;

  constructor(
    private readonly store: Store,
    private readonly maxBytes: number = MAX_KEY_BYTES,
  ) {}

  get ledger(): Ledger {
    if (this.loaded) return this.loaded;
    const ledger = new Ledger();
    const texts = cursorsOf(this.store).map(({ value }) => value.charged_keys ?? '');
    for (const text of texts) ledger.load(text);
    this.bytes = texts.reduce((sum, text) => sum + text.length, 0);
    this.loaded = ledger;
    return ledger;
  }

  /** For when memory no longer matches the store: after an eviction, or a sample that did not commit. */
  forget(): void {
    this.loaded = undefined;
    this.bytes = 0;
  }

  append(cursor: Cursor, keys: ReadonlySet<number>): void {
    if (keys.size === 0) return;
    const text = this.ledger.print(keys);
    cursor.charged_keys = (cursor.charged_keys ?? '') + text;
    this.bytes += text.length;
  }

  /** Drops the keys of the sessions that have been quiet longest, and raises the floor over what they covered. */
  trim(now: number): void {
    if (this.bytes <= this.maxBytes) return;
    let chargedThrough = 0;
    const quietestFirst = cursorsOf(this.store).sort((a, b) => (a.value.watermark ?? 0) - (b.value.watermark ?? 0));
    for (const row of quietestFirst) {
      if (this.bytes <= this.maxBytes * TRIMMED_SHARE) break;
      const text = row.value.charged_keys ?? '';
      if (text.length <= KEPT_TAIL_BYTES) continue;
      const charged_keys = text.slice(text.indexOf(' ', text.length - KEPT_TAIL_BYTES));
      this.bytes -= text.length - charged_keys.length;
      chargedThrough = Math.max(chargedThrough, row.value.watermark ?? 0);
      this.store.put('sources', { ...row, value: { ...row.value, charged_keys } });
    }
    recordEviction(this.store, now, { bins: 0, sources: 0, chargedThrough });
    this.forget();
  }
}

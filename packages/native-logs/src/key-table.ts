const FIRST_SLOTS = 2 ** 10;

/**
 * A map from keys to positive whole numbers. A `Map` would box each key, and holds no more than the keys of about 70 GB
 * of logs. Keys are hashes already, so their low bits choose the slot.
 */
export class KeyTable {
  /** A key and its number for each slot. The number of an empty one is 0. */
  private cells = new Float64Array(2 * FIRST_SLOTS);
  private size = 0;

  /** The key's number, or 0. */
  get(key: number): number {
    return this.cells[this.cellOf(key) + 1] as number;
  }

  /** Adds a key that is not there yet. */
  add(key: number, value: number): void {
    if (++this.size * 4 > this.cells.length) this.grow();
    this.put(key, value);
  }

  private put(key: number, value: number): void {
    const cell = this.cellOf(key);
    this.cells[cell] = key;
    this.cells[cell + 1] = value;
  }

  private cellOf(key: number): number {
    const { cells } = this;
    const mask = cells.length - 1;
    let cell = (key << 1) & mask;
    while (cells[cell + 1] !== 0 && cells[cell] !== key) cell = (cell + 2) & mask;
    return cell;
  }

  private grow(): void {
    const old = this.cells;
    this.cells = new Float64Array(2 * old.length);
    for (let cell = 0; cell < old.length; cell += 2) {
      if (old[cell + 1] !== 0) this.put(old[cell] as number, old[cell + 1] as number);
    }
  }
}

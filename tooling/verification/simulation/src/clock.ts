/** Simulated time. It stands still until it is moved. */
export class Clock {
  #readsToTick = 0;

  constructor(public time: number) {}

  readonly now = (): number => {
    if (this.#readsToTick > 0 && --this.#readsToTick === 0) this.time++;
    return this.time;
  };

  advanceTo(time: number): void {
    this.time = Math.max(this.time, time);
  }

  /** Runs `work` a millisecond before `moment`, which comes when the clock is read for the `reads`th time. */
  async across<Result>(moment: number, reads: number, work: () => Promise<Result>): Promise<Result> {
    this.time = moment - 1;
    this.#readsToTick = reads;
    const result = await work();
    this.#readsToTick = 0;
    this.time = moment;
    return result;
  }
}

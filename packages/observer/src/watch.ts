import type { Roster, Subscription } from '@jobcache/herdr-client';
import type { Observer } from './observer.js';

/** A burst of events gives one snapshot in each such span. */
const CUE_SPACING_MS = 100;

/** Says when Herdr's roster has changed: at once while a subscription stands, and by polling while none does. */
export class RosterWatch {
  private subscription: Subscription | undefined;
  private subscribedPanes = '';
  private subscribedAt = 0;
  private lastRoster = '';
  private lookedAt = 0;
  private cued = false;
  private onCue: (() => void) | undefined;

  constructor(
    private readonly herdr: Observer['herdr'],
    private readonly tickMs: number,
  ) {}

  /** Takes a snapshot if there is cause to, and returns it if it is `due` or differs from the last. */
  async look(due: boolean): Promise<{ roster: Roster | undefined } | undefined> {
    if (!due && !this.cued && this.subscription?.open) return undefined;
    this.cued = false;
    this.lookedAt = performance.now();
    const roster = await this.herdr.roster();
    if (roster) this.subscribe(roster.agents.map(({ paneId }) => paneId).sort());
    const before = this.lastRoster;
    this.lastRoster = JSON.stringify(roster ?? null);
    return due || this.lastRoster !== before ? { roster } : undefined;
  }

  /** Resolves after one tick, or soon after a cue. */
  wait(): Promise<void> {
    return new Promise((resolve) => {
      let timer = setTimeout(resolve, this.tickMs);
      this.onCue = () => {
        this.onCue = undefined;
        clearTimeout(timer);
        timer = setTimeout(resolve, Math.max(this.lookedAt + CUE_SPACING_MS - performance.now(), 0));
      };
      if (this.cued) this.onCue();
    });
  }

  close(): void {
    this.subscription?.close();
  }

  /** A subscription's panes are fixed, so a new set of panes needs a new one. */
  private subscribe(paneIds: string[]): void {
    // Its start is a cue, so one that Herdr keeps dropping is renewed once a tick and no faster.
    const stands = this.subscription?.open || performance.now() - this.subscribedAt < this.tickMs;
    if (this.subscription && stands && paneIds.join() === this.subscribedPanes) return;
    this.subscribedAt = performance.now();
    this.close();
    this.subscribedPanes = paneIds.join();
    this.subscription = this.herdr.subscribe(paneIds, () => {
      this.cued = true;
      this.onCue?.();
    });
  }
}

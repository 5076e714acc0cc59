import { type Delivery, HerdrClient, socketPathOf } from '@jobcache/herdr-client';
import type { Store } from '@jobcache/observer-store';
import { homeOf, systemClock, type Variables } from './environment.js';

type Herdr = Pick<HerdrClient, 'roster' | 'prompt' | 'notify' | 'subscribe'>;

/** What every operation works with. */
export interface Observer {
  store: Store;
  herdr: Herdr;
  variables: Variables;
  /** The caller's pane, if it runs inside Herdr. */
  paneId: string | undefined;
  now(): number;
  /** A program that calls `serveScans`, to read a backlog of logs on other cores too. */
  threadEntry?: URL;
}

const notSent = async (): Promise<Delivery> => ({ outcome: 'refused', reason: 'outside_herdr' });

/** A process that Herdr did not start has no business with its socket. */
const OUT_OF_REACH: Herdr = {
  roster: async () => undefined,
  prompt: notSent,
  notify: notSent,
  subscribe: () => ({ open: false, close() {} }),
};

export function observerOf(store: Store, variables: Variables, now: () => number = systemClock): Observer {
  const paneId = (variables.HERDR_ENV === '1' && variables.HERDR_PANE_ID) || undefined;
  const herdr = paneId ? new HerdrClient(socketPathOf(variables, homeOf(variables))) : OUT_OF_REACH;
  return { store, herdr, variables, paneId, now };
}

import type { AdAddress, Adapter, BoardFacts, Fetcher, Listing, Reading } from '@jobcache/adapters';
import { BUILT_IN_ADAPTER_IDS } from '@jobcache/adapters/boards';
import type { Readers } from './readers.js';

/** An adapter, on whichever thread it runs. */
export interface Runner extends Pick<Adapter, 'name' | 'version'> {
  read(ad: AdAddress, fetcher: Fetcher, facts: BoardFacts): Promise<Reading>;
  list(url: string, fetcher: Fetcher, facts: BoardFacts): Promise<Listing>;
}

function onReaders(readers: Readers): Runner[] {
  return BUILT_IN_ADAPTER_IDS.map(({ name, version }) => ({
    name,
    version,
    read: (...args) => readers.read(name, ...args),
    list: (...args) => readers.list(name, ...args),
  }));
}

/** Only this loads the parsers and the language detector, whose 40 MB each garbage collection would go through. */
async function onThisThread(adapters?: readonly Adapter[]): Promise<Runner[]> {
  const { BUILT_IN_ADAPTERS, listBoard, readAd } = await import('@jobcache/adapters');
  return (adapters ?? BUILT_IN_ADAPTERS).map((adapter) => ({
    name: adapter.name,
    version: adapter.version,
    read: (...args) => readAd(adapter, ...args),
    list: (...args) => listBoard(adapter, ...args),
  }));
}

/** A program's own adapters are known only on this thread. Each takes the place of a built-in one of its name. */
export async function runnersOf(own: readonly Adapter[], readers: Readers | undefined): Promise<Runner[]> {
  const builtIn = readers ? onReaders(readers) : await onThisThread();
  if (own.length === 0) return builtIn;
  return [...builtIn.filter(({ name }) => !own.some((adapter) => adapter.name === name)), ...(await onThisThread(own))];
}

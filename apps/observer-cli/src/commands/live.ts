import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import {
  acknowledge,
  collect,
  next,
  type Observer,
  observerOf,
  readRole,
  report,
  serve,
  start,
  stop,
} from '@jobcache/observer';
import { withStore } from '../with-store.js';

function withObserver(mode: 'open' | 'openOrEmpty', use: (observer: Observer) => object): Promise<string | object> {
  const threadEntry = new URL('../scan-thread.js', import.meta.url);
  return withStore(mode, (store) => use({ ...observerOf(store, process.env), threadEntry }));
}

/** Tells the `start` that launched this collector, if one did and still waits, that it is up. */
function announce(): void {
  if (process.connected) process.send?.('up', () => {});
}

export function startCommand(states: string[]): Promise<string | object> {
  // Warnings would go into collector.stderr, past its bound.
  const serveArguments = [
    ...process.execArgv,
    '--no-warnings',
    fileURLToPath(new URL('../main.js', import.meta.url)),
    'serve',
  ];
  return withObserver('open', (observer) => start(observer, states, serveArguments));
}

export const stopCommand = (): Promise<string | object> => withObserver('open', stop);

export function serveCommand(): Promise<string | object> {
  // What the collector holds is bounded, but over a long backlog V8 would let garbage grow to four times that.
  setFlagsFromString('--heap-growing-percent=30');
  return withObserver('open', (observer) => serve(observer, { onSample: announce }));
}

export const collectCommand = (): Promise<string | object> => withObserver('openOrEmpty', collect);
export const nextCommand = (): Promise<string | object> => withObserver('openOrEmpty', next);

export const ackCommand = ({ job }: { job: string }): Promise<string | object> =>
  withObserver('openOrEmpty', (observer) => acknowledge(observer, job));

export const reportCommand = ({
  job,
  kind,
  file,
}: {
  job: string;
  kind: 'weekly' | 'urgent';
  file: string;
}): Promise<string | object> => withObserver('openOrEmpty', (observer) => report(observer, job, kind, file));

export const roleCommand = async (): Promise<string | object> => ({ ok: true, ...(await readRole(process.env, '.')) });

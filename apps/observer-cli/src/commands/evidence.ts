import { evidenceOf, evidenceText, systemClock } from '@jobcache/observer';
import { withStore } from '../with-store.js';

export function evidenceCommand(options: { hours: string; agent?: string; text?: boolean }): Promise<string | object> {
  return withStore('openOrEmpty', (store) => {
    const evidence = evidenceOf(store, systemClock(), { hours: Number(options.hours), agent: options.agent });
    return options.text ? evidenceText(evidence) : evidence;
  });
}

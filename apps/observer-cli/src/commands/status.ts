import { listReports, showReport, statusOf, statusText, systemClock } from '@jobcache/observer';
import { withStore } from '../with-store.js';

export function statusCommand({ text }: { text?: boolean }): Promise<string | object> {
  return withStore('openOrEmpty', (store) => {
    const status = statusOf(store, systemClock());
    return text ? statusText(status) : status;
  });
}

export function reportsCommand(id: string | undefined, { text }: { text?: boolean }): Promise<string | object> {
  return withStore('openOrEmpty', (store) => {
    if (id === undefined) return { ok: true, reports: listReports(store) };
    const report = showReport(store, id);
    return text ? report.text.trimEnd() : { ok: true, ...report };
  });
}

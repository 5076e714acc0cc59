import {
  glanceOf,
  listReports,
  reportsText,
  showReport,
  statusLine,
  statusOf,
  statusText,
  systemClock,
} from '@jobcache/observer';
import { withStore } from '../with-store.js';

export function statusCommand({ text, line }: { text?: boolean; line?: boolean }): Promise<string | object> {
  return withStore('openOrEmpty', (store) => {
    if (line) return statusLine(glanceOf(store, systemClock()));
    const status = statusOf(store, systemClock());
    return text ? statusText(status) : status;
  });
}

export function reportsCommand(id: string | undefined, { text }: { text?: boolean }): Promise<string | object> {
  return withStore('openOrEmpty', (store) => {
    if (id === undefined) return text ? reportsText(listReports(store)) : { ok: true, reports: listReports(store) };
    const report = showReport(store, id);
    return text ? report.text.trimEnd() : { ok: true, ...report };
  });
}

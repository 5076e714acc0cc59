import { homedir } from 'node:os';
import { boundOf, type Grouping, logRootsOf, readUsage } from '@jobcache/native-logs';
import { systemClock, usageText } from '@jobcache/observer';

const PROGRESS_AFTER_MS = 500;
const PROGRESS_EVERY_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

interface Options {
  by: Grouping;
  since?: string;
  until?: string;
  json?: boolean;
}

/** `misuse` ends the command with a message about its arguments. */
export async function usageCommand(options: Options, misuse: (message: string) => never): Promise<string | object> {
  const now = systemClock();
  const [since, until] = (['since', 'until'] as const).map((flag) => {
    const text = options[flag];
    const bound = text === undefined ? undefined : boundOf(text, flag === 'since' ? 'start' : 'end', now);
    if (Number.isNaN(bound)) misuse(`--${flag} takes a day such as 2026-09-14, or a span such as 12h, 7d or 2w`);
    return bound;
  });
  if (since !== undefined && until !== undefined && since >= until) misuse('--since must come before --until');

  let showAt = performance.now() + PROGRESS_AFTER_MS;
  let shown = false;
  const onProgress = (bytesRead: number, bytes: number): void => {
    if (performance.now() < showAt || !process.stderr.isTTY) return;
    showAt = performance.now() + PROGRESS_EVERY_MS;
    shown = true;
    process.stderr.write(`${CLEAR_LINE}Reading logs: ${Math.round(bytesRead / 1e6)} of ${Math.round(bytes / 1e6)} MB`);
  };
  const threadEntry = new URL('../scan-thread.js', import.meta.url);
  const { by, json } = options;
  const usage = await readUsage(logRootsOf(process.env, homedir()), { by, since, until, onProgress, threadEntry });
  if (shown) process.stderr.write(CLEAR_LINE);
  return json ? usage : usageText(usage, now);
}

import { printable } from '@jobcache/command-line';
import type { DeviceStatus, Notice } from '@jobcache/device-runtime';

const CLEAR_LINE = '\r\x1b[K';
const REDRAW_MS = 250;
/** Without a terminal, a line goes to the log this often, if anything has moved. */
const LOG_MS = 10_000;

export function describeStatus({ outcomes, ...counts }: DeviceStatus): string {
  const parts = Object.entries({ ...outcomes, ...counts }).filter(([name, count]) => count > 0 || name === 'requests');
  return parts.map(([name, count]) => `${count} ${name.replace('_', ' ')}`).join(', ');
}

/** Keeps the status on the last line of standard error, with notices scrolling by above it. */
export class StatusLine {
  readonly #stream = process.stderr;
  #timer: NodeJS.Timeout | undefined;

  start(status: Readonly<DeviceStatus>): void {
    let logged = describeStatus(status);
    const { isTTY } = this.#stream;
    this.#timer = setInterval(
      () => {
        const text = describeStatus(status);
        if (isTTY) this.#stream.write(CLEAR_LINE + text.slice(0, (this.#stream.columns || Infinity) - 1));
        else if (text !== logged) this.say(text);
        logged = text;
      },
      isTTY ? REDRAW_MS : LOG_MS,
    );
  }

  say(text: string): void {
    this.#stream.write(`${this.#stream.isTTY ? CLEAR_LINE : ''}${printable(text)}\n`);
  }

  notice({ code, message, url }: Notice): void {
    this.say(`${code}: ${message}${url ? ` (${url})` : ''}`);
  }

  stop(): void {
    clearInterval(this.#timer);
    if (this.#stream.isTTY) this.#stream.write(CLEAR_LINE);
  }
}

import { urlDigest } from '@jobcache/identity';
import { DAY } from '@jobcache/observation-schema';

interface Entry {
  at: number;
  text: string;
  /** An ad's URL, a site's origin, or nothing for what concerns everybody. */
  about: string | undefined;
}

/** What happened in a world, to explain how one ad came to be as it is. */
export class Trace {
  readonly #entries: Entry[] = [];
  readonly #start: number;

  constructor(private readonly now: () => number) {
    this.#start = now();
  }

  note(text: string, about?: string): void {
    this.#entries.push({ at: this.now(), text, about });
  }

  /** Such as `day 2 07:30:05`, counted from the start. */
  timeOf(at: number): string {
    return `day ${Math.floor((at - this.#start) / DAY)} ${new Date(at - this.#start).toISOString().slice(11, 19)}`;
  }

  /** The lines about this URL in any language, about its site and about the fleet. Without a URL, all of them. */
  explain(url?: string): string[] {
    const concerns = (about: string | undefined): boolean =>
      !url || !about || about === new URL(url).origin || urlDigest(about) === urlDigest(url);
    return this.#entries
      .filter(({ about }) => concerns(about))
      .map(({ at, text, about = '' }) => `${this.timeOf(at)}  ${text}  ${about.replace('https://', '')}`.trimEnd());
  }
}

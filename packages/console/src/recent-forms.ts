import { SECOND } from '@jobcache/observation-schema';
import { sha256 } from '@jobcache/payload-vocabulary';
import type { Answer, Visit } from './page.js';

const KEPT_MS = 5 * SECOND;

/**
 * A double click sends a form twice, and the browser shows the second answer. So the second gets the answer of the
 * first, and does nothing. Each showing of a page has its own `form_id`.
 */
export class RecentForms {
  readonly #now: () => number;
  /** Oldest first. */
  readonly #answers = new Map<string, { at: number; answer: Promise<Answer> }>();

  constructor(now: () => number) {
    this.#now = now;
  }

  once(address: string, form: Visit['form'], act: () => Promise<Answer>): Promise<Answer> {
    if (!form.form_id) return act();
    const now = this.#now();
    for (const [key, { at }] of this.#answers) {
      if (now - at < KEPT_MS) break;
      this.#answers.delete(key);
    }
    const key = sha256(JSON.stringify([address, form]));
    const recent = this.#answers.get(key) ?? { at: now, answer: act() };
    this.#answers.set(key, recent);
    return recent.answer;
  }
}

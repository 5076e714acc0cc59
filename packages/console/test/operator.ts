import { ADMIN_TOKEN } from '@jobcache/cache-kit';
import type { Page } from 'playwright-core';

/** What an operator does with a page, for the broker at `origin()`. */
export function operate(page: () => Page, origin: () => string) {
  const loads = (action: () => Promise<unknown>) => Promise.all([page().waitForEvent('load'), action()]);
  const enter = () => loads(() => page().keyboard.press('Enter'));
  return {
    loads,
    enter,
    open: (path: string) => page().goto(`${origin()}/console${path}`),
    text: (selector = 'main') => page().locator(selector).innerText(),
    follow: (name: string | RegExp, within = 'body') =>
      loads(() => page().locator(within).getByRole('link', { name, exact: true }).first().click()),
    press: (name: string | RegExp) => loads(() => page().getByRole('button', { name }).first().click()),
    fill: (label: string, value: string) =>
      page()
        .getByLabel(new RegExp(`^${label}`))
        .first()
        .fill(value),
    async signIn(token = ADMIN_TOKEN) {
      await page().getByLabel('Admin token').fill(token);
      await enter();
    },
    /** To the link or button with this text, or the control with this label. */
    async tabTo(label: string) {
      for (let stops = 0; stops < 80; stops++) {
        await page().keyboard.press('Tab');
        const focused = page().locator(':focus, label:has(:focus)').first();
        if ((await focused.count()) > 0 && (await focused.innerText()).trim().startsWith(label)) return;
      }
      throw new Error(`The keyboard does not reach "${label}"`);
    },
  };
}

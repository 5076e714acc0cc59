import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

export const CHROMIUM = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find((file) => existsSync(file));

export const NO_CHROMIUM = 'needs chromium on PATH (on Debian: apt-get install chromium)';

export const LAPTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 740 };

export function launchChromium(): Promise<Browser> {
  if (!CHROMIUM) throw new Error(`This ${NO_CHROMIUM}`);
  return chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  });
}

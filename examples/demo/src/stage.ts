import { styleText } from 'node:util';
import { ADMIN_TOKEN, brokerEnvironment, type Scratch, scratchDatabase, spawnBroker } from '@jobcache/cache-kit';
import { AdminClient } from '@jobcache/device-runtime';

/** What each leg of the demo plays on: a real broker process on loopback, with a temporary SQLite file. */
export interface Stage {
  url: string;
  adminToken: string;
  admin: AdminClient;
  scratch: Scratch;
  /** The environment with which another program finds the same database. */
  env: Record<string, string>;
  heading(text: string): void;
  /** One line: what happened in a word or two, and then the detail. */
  say(label: string, text: string): void;
  close(): Promise<void>;
}

const styled = (style: 'bold' | 'cyan', text: string): string => (process.stdout.isTTY ? styleText(style, text) : text);

export async function openStage(): Promise<Stage> {
  const scratch = await scratchDatabase(null);
  const env = { ...brokerEnvironment(scratch), HOME: scratch.directory };
  const broker = await spawnBroker(env);
  return {
    url: broker.url,
    adminToken: ADMIN_TOKEN,
    admin: new AdminClient({ url: broker.url, token: ADMIN_TOKEN }),
    scratch,
    env,
    heading: (text) => console.log(`\n${styled('bold', text)}`),
    say: (label, text) => console.log(`  ${styled('cyan', label.padEnd(11))} ${text}`),
    async close() {
      await broker.stop();
      await scratch.remove();
    },
  };
}

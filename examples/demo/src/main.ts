import { once } from 'node:events';
import { Command } from 'commander';
import { showCrawl } from './crawl.js';
import { showHandoff } from './handoff.js';
import { showLiar } from './liar.js';
import { openStage } from './stage.js';

const { stay } = new Command('pnpm demo')
  .option('--stay', 'keep the broker up until Ctrl-C')
  .parse()
  .opts<{ stay?: boolean }>();

const stage = await openStage();
try {
  console.log(`A JobCache broker runs at ${stage.url}, on a temporary SQLite file.`);
  await showLiar(stage);
  await showCrawl(stage);
  await showHandoff(stage);
  if (stay) {
    stage.heading('The broker stays up until Ctrl-C');
    stage.say('console', `${stage.url}/console`);
    stage.say('sign in', `with the admin token ${stage.adminToken}`);
    await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  }
} finally {
  await stage.close();
}

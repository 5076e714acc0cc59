#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { addReplayCommand } from './replay-command.js';

const program = new Command('jobcache-device')
  .description('A JobCache device.')
  .version(createRequire(import.meta.url)('../package.json').version);

addReplayCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`jobcache-device: ${(error as Error).message}`);
  process.exit(1);
}

#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';

const program = new Command('jobcache-device')
  .description('A JobCache device.')
  .version(createRequire(import.meta.url)('../package.json').version);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`jobcache-device: ${(error as Error).message}`);
  process.exit(1);
}

#!/usr/bin/env node
import { createRequire } from 'node:module';
import { runProgram } from '@jobcache/command-line';
import { Command } from 'commander';
import { addReadCommand } from './read-command.js';
import { addReplayCommand } from './replay-command.js';
import { addRunCommand } from './run-command.js';

const program = new Command('jobcache-device')
  .description('A JobCache device.')
  .version(createRequire(import.meta.url)('../package.json').version);

addRunCommand(program);
addReadCommand(program);
addReplayCommand(program);

await runProgram(program);

#!/usr/bin/env node
import { createRequire } from 'node:module';
import { runProgram } from '@jobcache/command-line';
import { Command } from 'commander';
import { addAdCommands } from './commands/ads.js';
import { addDeviceCommands } from './commands/devices.js';
import { addMcpCommand } from './commands/mcp.js';
import { addReadCommands, keepingExclusions } from './commands/reads.js';
import { addServerCommands } from './commands/server.js';
import { addSourceCommands } from './commands/sources.js';
import { addTaskCommands } from './commands/tasks.js';

const program = new Command('jobcache')
  .description('Runs and manages a JobCache broker.')
  .version(createRequire(import.meta.url)('../package.json').version)
  .option('--json', 'print results and errors as JSON')
  .configureHelp({ showGlobalOptions: true })
  .addHelpText(
    'after',
    `
Environment:
  JOBCACHE_DATABASE_URL  sqlite:PATH or postgres://… (default: a SQLite file in the data folder)
  JOBCACHE_DATA_DIR      the data folder (default: .jobcache)
  JOBCACHE_ADMIN_TOKEN   the admin token (default: made at the first start, in the data folder)`,
  );

addServerCommands(program);
addDeviceCommands(program);
addSourceCommands(program);
addTaskCommands(program);
addReadCommands(program);
addMcpCommand(program);
addAdCommands(program);

await runProgram(program, keepingExclusions(process.argv));

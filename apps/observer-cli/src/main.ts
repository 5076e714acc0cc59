#!/usr/bin/env node
import { hideErrorValues, reportCrash } from './crash.js';
import { run } from './program.js';

process.umask(0o077);
hideErrorValues();
process.on('uncaughtException', reportCrash);
run(process.argv).catch(reportCrash);

#!/usr/bin/env node
// Committed, so that the command can be linked before the first build.
import { createRequire } from 'node:module';

// The build is CommonJS. Importing it would have Node scan it for exports first, which doubles the start-up.
createRequire(import.meta.url)('./dist/main.js');

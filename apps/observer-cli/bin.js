#!/usr/bin/env node
// Committed, so that the command can be linked before the first build.
require('./dist/main.js');

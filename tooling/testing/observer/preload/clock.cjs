// Makes a program's wall clock read the Unix seconds in a file, so that a test can move it while the program runs.
const { readFileSync } = require('node:fs');

Date.now = () => Number(readFileSync(process.env.KIT_CLOCK_FILE, 'utf8')) * 1000;

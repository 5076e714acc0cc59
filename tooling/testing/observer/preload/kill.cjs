// Kills the program with SIGKILL at its KIT_KILL_AT-th step. There is a step on each side of every commit and file
// change, and before every other SQL write and every request to Herdr.
const fs = require('node:fs');
const { Socket } = require('node:net');
const Database = require('better-sqlite3');

let stepsLeft = Number(process.env.KIT_KILL_AT);

function step() {
  if (--stepsLeft === 0) process.kill(process.pid, 'SIGKILL');
}

function around(owner, name, sidesOf = () => 2) {
  const original = owner[name];
  owner[name] = function (...parameters) {
    const sides = sidesOf(this, ...parameters);
    if (sides > 0) step();
    const result = original.apply(this, parameters);
    if (sides > 1) step();
    return result;
  };
}

for (const name of ['writeFileSync', 'renameSync', 'unlinkSync', 'rmSync']) around(fs, name);
around(Socket.prototype, 'write', (_, data) => (/"(agent\.prompt|notification\.show)"/.test(data) ? 2 : 0));

const statement = Object.getPrototypeOf(new Database(':memory:').prepare('SELECT 1'));
let wrote = false;
around(statement, 'run', ({ source }) => {
  const before = wrote;
  wrote = /^(INSERT|DELETE)/.test(source);
  return wrote ? 1 : source === 'COMMIT' && before ? 2 : 0;
});

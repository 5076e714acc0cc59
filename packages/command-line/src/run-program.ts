import type { Command } from 'commander';
import { printable } from './printable.js';

/** Runs the command in the process's arguments. A failure is one line, or JSON under a global `--json`, and exit code 1. */
export async function runProgram(program: Command, argv = process.argv): Promise<void> {
  try {
    await program.parseAsync(argv);
  } catch (error) {
    const { code = 'failed', message, path } = error as Error & { code?: string; path?: string };
    if (program.opts().json) console.log(JSON.stringify({ error: { code, message: message || code, path } }));
    else console.error(`${program.name()}: ${printable(message || code)}`);
    // A start that failed half-way may hold a database or a socket open.
    process.exit(1);
  }
}

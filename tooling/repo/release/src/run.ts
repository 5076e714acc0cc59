import { execFileSync } from 'node:child_process';

/** Runs a program to its end and returns what it printed. A failure throws, with all of its output. */
export function run(cwd: string, [program = '', ...args]: readonly string[], env: Record<string, string> = {}): string {
  // What pnpm tells its scripts would make npm behave as if it were part of this workspace.
  const own = Object.entries(process.env).filter(
    ([name]) => !/^(npm_|pnpm_|NODE_PATH$)/i.test(name) || /nodedir|registry/i.test(name),
  );
  try {
    return execFileSync(program, args, {
      cwd,
      env: { ...Object.fromEntries(own), ...env },
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: Infinity,
    });
  } catch (error) {
    const { stdout, stderr } = error as { stdout?: string; stderr?: string };
    throw new Error(`${program} ${args.join(' ')} failed:\n${stdout}\n${stderr}`);
  }
}

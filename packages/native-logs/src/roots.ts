import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Places, RUNTIMES, type Runtime } from './runtime.js';
import { LOGS } from './runtimes/index.js';
import { unreadRootsOf } from './runtimes/unread.js';

export interface LogRoots {
  /** `named` are the paths that variables gave. One that does not exist is a mistake, and is reported. */
  read: Record<Runtime, { roots: string[]; named: string[] }>;
  /** Where the runtimes whose logs cannot be read keep them. */
  unread: Record<string, string[]>;
}

type Variables = Record<string, string | undefined>;

function placesOf(env: Variables, home: string, cwd: string, given: string[] = []): Places {
  return {
    home,
    configHome: resolve(env.XDG_CONFIG_HOME || join(home, '.config')),
    dataHome: resolve(env.XDG_DATA_HOME || join(home, '.local', 'share')),
    named(variable, base = cwd) {
      const value = env[variable] ?? '';
      // A folder's own name may hold a comma. A shell expands only the first `~` of a list.
      const parts = existsSync(resolve(base, value)) ? [value] : value.split(',').map((part) => part.trim());
      const paths = parts.filter(Boolean).map((part) =>
        resolve(
          base,
          part.replace(/^~(?=\/|$)/, () => home),
        ),
      );
      given.push(...paths);
      return paths.length > 0 ? paths : undefined;
    },
  };
}

/**
 * Where each runtime's logs are looked for. A variable that moves them may list several places, between commas, and
 * relative to `cwd`.
 */
export function logRootsOf(env: Variables, home: string, cwd: string = ''): LogRoots {
  const read = RUNTIMES.map((runtime) => {
    const named: string[] = [];
    return [runtime, { roots: [...new Set(LOGS[runtime].roots(placesOf(env, home, cwd, named)))], named }];
  });
  return { read: Object.fromEntries(read), unread: unreadRootsOf(placesOf(env, home, cwd)) };
}

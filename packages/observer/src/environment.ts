import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { Refusal } from '@jobcache/observer-store';

export type Variables = Record<string, string | undefined>;

export const homeOf = (variables: Variables): string => variables.HOME || homedir();

/** An empty XDG_STATE_HOME counts as unset, as the XDG rules say. */
function stateHomeOf(variables: Variables): string {
  const stateHome = variables.XDG_STATE_HOME || join(homeOf(variables), '.local', 'state');
  if (isAbsolute(stateHome)) return resolve(stateHome);
  throw new Refusal('state_home_not_absolute', 'XDG_STATE_HOME, or HOME without it, must be an absolute path.');
}

export const storeRootOf = (variables: Variables): string => join(stateHomeOf(variables), 'herdr-observer');
export const ownerRootOf = (variables: Variables): string => join(stateHomeOf(variables), 'foreman');
export const diagnosticPathOf = (root: string): string => join(root, 'collector.stderr');

/** An owner's path as a user gives it: absolute, or starting with `~`. */
export function ownerPathOf(given: string, variables: Variables): string {
  const path = given.replace(/^~(?=\/|$)/, () => homeOf(variables));
  if (isAbsolute(path)) return resolve(path);
  throw new Refusal('state_path_not_absolute', 'Give each --state as an absolute path, or one that starts with ~/.');
}

/** Unix seconds. */
export const systemClock = (): number => Date.now() / 1000;

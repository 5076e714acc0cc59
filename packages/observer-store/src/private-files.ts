import { chmodSync, closeSync, constants, lstatSync, mkdirSync, openSync, type Stats } from 'node:fs';
import { Refusal } from './refusal.js';

const MODES = { directory: 0o700, file: 0o600 } as const;
const PERMISSION_BITS = 0o777;
const GROUP_AND_OTHER_BITS = 0o077;

type Kind = keyof typeof MODES;

function unsafe(path: string, kind: Kind): Refusal {
  return new Refusal('storage_unsafe', `${path} must be a private ${kind} that you own, and no link.`);
}

/** The entry's status, or nothing if it is absent. Refuses links, special files and other people's entries. */
export function inspect(path: string, kind: Kind): Stats | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const real = kind === 'directory' ? stats.isDirectory() : stats.isFile() && stats.nlink <= 1;
  if (!real || stats.uid !== process.getuid?.()) throw unsafe(path, kind);
  return stats;
}

/** Tightens the entry's permissions, and says whether it exists. */
export function restrict(path: string, kind: Kind): boolean {
  const stats = inspect(path, kind);
  if (stats && (stats.mode & PERMISSION_BITS) !== MODES[kind]) chmodSync(path, MODES[kind]);
  return stats !== undefined;
}

/** For readers that repair nothing. */
export function requirePrivate(path: string, kind: Kind): void {
  const stats = inspect(path, kind);
  if (!stats) throw new Refusal('store_missing', 'No observer has been started.');
  if (stats.mode & GROUP_AND_OTHER_BITS) throw unsafe(path, kind);
}

export function makePrivateDirectory(path: string): void {
  if (restrict(path, 'directory')) return;
  mkdirSync(path, { recursive: true, mode: MODES.directory });
  restrict(path, 'directory');
}

export function openPrivateFile(path: string, flags: number): number {
  restrict(path, 'file');
  return openSync(path, flags | constants.O_NOFOLLOW | constants.O_NONBLOCK, MODES.file);
}

export function withPrivateFile<Result>(path: string, flags: number, use: (fd: number) => Result): Result {
  const fd = openPrivateFile(path, flags);
  try {
    return use(fd);
  } finally {
    closeSync(fd);
  }
}

/** An existing file is never opened: closing any descriptor of a database drops this process's locks on it. */
export function makePrivateFile(path: string): void {
  if (!restrict(path, 'file')) closeSync(openPrivateFile(path, constants.O_WRONLY | constants.O_CREAT));
}

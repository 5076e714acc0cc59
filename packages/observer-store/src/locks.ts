import { closeSync, constants, fstatSync } from 'node:fs';
import { join } from 'node:path';
import { flockSync } from 'fs-ext';
import { inspect, openPrivateFile } from './private-files.js';

type LockName = 'service' | 'launch';

export interface Lock {
  /** False once its file has been deleted, after which it excludes nobody. */
  holds(): boolean;
  release(): void;
}

const lockPath = (root: string, name: LockName): string => join(root, `${name}.lock`);

function take(path: string, mode: 'exnb' | 'shnb'): Lock | undefined {
  const fd = openPrivateFile(path, constants.O_RDONLY | constants.O_CREAT);
  try {
    flockSync(fd, mode);
    return { holds: () => fstatSync(fd).nlink > 0, release: () => closeSync(fd) };
  } catch (error) {
    closeSync(fd);
    if (/^(EAGAIN|EWOULDBLOCK)$/.test((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** An exclusive flock(2), which the kernel releases however its holder ends. Nothing if another holds it. */
export function tryLock(root: string, name: LockName): Lock | undefined {
  return take(lockPath(root, name), 'exnb');
}

/** Probes with a shared lock, so that two probes do not mistake each other for a holder. Creates nothing. */
export function isLocked(root: string, name: LockName): boolean {
  if (!inspect(lockPath(root, name), 'file')) return false;
  const probe = take(lockPath(root, name), 'shnb');
  probe?.release();
  return probe === undefined;
}

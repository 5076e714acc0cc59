import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Room for an empty PostgreSQL cluster and a few segments of its log. */
const SIZE = '192m';

export interface SmallDisk {
  path: string;
  fill(): void;
  free(): void;
  unmount(): void;
}

/** Mounts a small tmpfs on a new folder, or says why this machine does not allow that. */
export function mountSmallDisk(): SmallDisk | string {
  const path = mkdtempSync(join(tmpdir(), 'small-disk-'));
  const { status, stderr, error } = spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${SIZE}`, 'tmpfs', path]);
  if (status !== 0) {
    rmdirSync(path);
    return `a tmpfs cannot be mounted here: ${error?.message ?? String(stderr).trim()}`;
  }
  const filler = join(path, 'filler');
  return {
    path,
    fill() {
      const block = Buffer.alloc(2 ** 20);
      try {
        for (;;) appendFileSync(filler, block);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
      }
    },
    free: () => rmSync(filler),
    unmount() {
      spawnSync('umount', ['--lazy', path]);
      rmdirSync(path);
    },
  };
}

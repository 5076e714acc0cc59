import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { promisify } from 'node:util';

// The FileHandles of fs/promises cost more than a small file's system calls.
const [open, fsync, close, writeFile] = [
  promisify(fs.open),
  promisify(fs.fsync),
  promisify(fs.close),
  promisify(fs.writeFile),
];

/** Each holds a file descriptor until its group is synced. */
const MAX_GROUP = 128;

interface Write {
  path: string;
  bytes: Uint8Array;
  resolve(): void;
  reject(error: unknown): void;
}

/** Waits for all, so that a failure leaves nothing at work behind it. */
async function allOf(work: readonly Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(work);
  await Promise.all(work);
}

/** A new name survives a power cut only once its folder is synced. */
async function syncFolder(folder: string): Promise<void> {
  // Windows cannot open a folder.
  if (process.platform === 'win32') return;
  const descriptor = await open(folder, 'r');
  await fsync(descriptor).finally(() => close(descriptor));
}

/**
 * Writes whole files or none. Those that come together go through each step together, so a journal commits twice for
 * the group and not for each file, and a folder is synced once.
 */
export class DurableFiles {
  readonly #waiting: Write[] = [];
  /** The folders whose own names are known to be on the disk. */
  readonly #folders = new Set<string>();
  #writing = false;

  /** `incoming` holds the files until they are whole. */
  constructor(private readonly incoming: string) {}

  write(path: string, bytes: Uint8Array): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ path, bytes, resolve, reject });
      if (!this.#writing) this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#writing = true;
    await nextTurn();
    while (this.#waiting.length > 0) {
      const group = this.#waiting.splice(0, MAX_GROUP);
      try {
        // Somebody may have removed a folder since it was made.
        await this.#commit(group).catch((error) =>
          error.code === 'ENOENT' ? this.#commit(group) : Promise.reject(error),
        );
        for (const { resolve } of group) resolve();
      } catch (error) {
        for (const { reject } of group) reject(error);
      }
    }
    this.#writing = false;
  }

  async #commit(group: readonly Write[]): Promise<void> {
    const files = group.map(({ path, bytes }) => ({ path, bytes, temporary: join(this.incoming, randomUUID()) }));
    const changed = new Set(group.map(({ path }) => dirname(path)));
    try {
      for (const folder of [this.incoming, ...changed].filter((each) => !this.#folders.has(each))) {
        const first = (await mkdir(folder, { recursive: true, mode: 0o700 })) ?? folder;
        for (let made = folder; made.length >= first.length; made = dirname(made)) changed.add(dirname(made));
        this.#folders.add(folder);
      }
      await allOf(files.map(({ temporary, bytes }) => writeFile(temporary, bytes, { mode: 0o600, flush: true })));
      await allOf(files.map(({ temporary, path }) => rename(temporary, path)));
      await allOf([...changed].map(syncFolder));
    } catch (error) {
      this.#folders.clear();
      for (const { temporary } of files) await rm(temporary, { force: true });
      throw error;
    }
  }
}

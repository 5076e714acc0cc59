import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import {
  closeSync,
  constants,
  fsyncSync,
  opendirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { MAX_REPORT_BYTES, MAX_REPORT_FILES } from './limits.js';
import { inspect, makePrivateDirectory, makePrivateFile, restrict, withPrivateFile } from './private-files.js';
import type { ReportReceipt } from './records.js';
import { Refusal } from './refusal.js';
import type { Store } from './store.js';

const MANAGED_NAME = /^([0-9a-f]{24})\.(md|tmp)$/;
const MAX_LISTED_ENTRIES = 65_536;

/** The files that are ours by name. Other entries are never counted or touched. */
function managedFiles(directory: string): { id: string; path: string }[] {
  if (!restrict(directory, 'directory')) return [];
  const files = [];
  const listing = opendirSync(directory);
  try {
    for (let left = MAX_LISTED_ENTRIES, entry = listing.readSync(); entry && left > 0; left--) {
      const id = MANAGED_NAME.exec(entry.name)?.[1];
      if (id) files.push({ id, path: join(directory, entry.name) });
      entry = listing.readSync();
    }
  } finally {
    listing.closeSync();
  }
  return files;
}

function syncDirectory(directory: string): void {
  const fd = openSync(directory, constants.O_RDONLY);
  try {
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

function readBounded(path: string): Buffer | 'missing' | 'too_large' {
  const stats = inspect(dirname(path), 'directory') && inspect(path, 'file');
  if (!stats) return 'missing';
  if (stats.size > MAX_REPORT_BYTES) return 'too_large';
  const bytes = withPrivateFile(path, constants.O_RDONLY, (fd) => readFileSync(fd));
  return bytes.length > MAX_REPORT_BYTES ? 'too_large' : bytes;
}

export function draftPath(store: Store, id: string): string {
  return join(store.root, 'drafts', `${id}.md`);
}

/** Creates the job's empty draft, and keeps one already begun. */
export function createDraft(store: Store, id: string): string {
  const path = draftPath(store, id);
  makePrivateDirectory(dirname(path));
  makePrivateFile(path);
  return path;
}

export function readDraft(store: Store, id: string): Buffer {
  const bytes = readBounded(draftPath(store, id));
  if (bytes === 'missing')
    throw new Refusal('draft_missing', 'There is no draft. Run next and write to its draft_path.');
  if (bytes === 'too_large')
    throw new Refusal('draft_too_large', `A report may hold ${MAX_REPORT_BYTES} bytes at most.`);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Refusal('draft_not_utf8', 'Save the draft as UTF-8 text.');
  if (bytes.toString().trim() === '') throw new Refusal('draft_blank', 'The draft is blank.');
  return bytes;
}

export function removeFinishedDrafts(store: Store): void {
  const acknowledged = new Set(store.get('acknowledgements')?.jobs.map((job) => job.id));
  for (const { id, path } of managedFiles(join(store.root, 'drafts'))) {
    if (acknowledged.has(id) || store.row('reports', id)) rmSync(path, { force: true });
  }
}

/** Call inside `store.write`. The file is durable before its receipt can commit. */
export function saveReport(store: Store, job: Pick<ReportReceipt, 'id' | 'kind' | 'at'>, bytes: Buffer): ReportReceipt {
  const path = store.reportPath(job.id);
  const directory = dirname(path);
  makePrivateDirectory(directory);
  if (managedFiles(directory).filter(({ id }) => id !== job.id).length >= MAX_REPORT_FILES) {
    throw new Refusal(
      'report_backlog_full',
      `Expired files in ${directory} await cleanup. The job is kept; retry later.`,
    );
  }
  inspect(path, 'file');
  const staging = join(directory, `${job.id}.tmp`);
  withPrivateFile(staging, constants.O_WRONLY | constants.O_CREAT | constants.O_TRUNC, (fd) => {
    writeFileSync(fd, bytes);
    fsyncSync(fd);
  });
  renameSync(staging, path);
  syncDirectory(directory);
  syncDirectory(store.root);
  const receipt: ReportReceipt = {
    ...job,
    path,
    sha256: hash('sha256', bytes),
    notification: 'unknown',
    schema_version: 1,
  };
  store.put('reports', { key: job.id, at: job.at, value: receipt });
  return receipt;
}

/** The report's text, or nothing if its file is gone or is not the one that the receipt describes. */
export function readReport(receipt: ReportReceipt): string | undefined {
  try {
    const bytes = readBounded(receipt.path);
    return typeof bytes !== 'string' && hash('sha256', bytes) === receipt.sha256 ? bytes.toString() : undefined;
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/**
 * Removes managed files that have no committed receipt, and returns how many. It deletes no receipt itself,
 * so no rollback can revive one whose file is gone, and an interrupted sweep is simply run again.
 */
export function sweepReports(store: Store): number {
  return store.write(() => {
    const receipts = new Set(Array.from(store.rows('reports'), (row) => row.key));
    const orphans = managedFiles(join(store.root, 'reports'))
      .filter(({ id }) => !receipts.has(id))
      .slice(0, MAX_REPORT_FILES);
    for (const { path } of orphans) inspect(path, 'file');
    for (const { path } of orphans) unlinkSync(path);
    return orphans.length;
  });
}

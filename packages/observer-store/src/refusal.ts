/** An expected "no". The code is stable; the message never quotes a file, a log or Herdr. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const SYSTEM_FAULTS: [pattern: RegExp, code: string, message: string][] = [
  [/^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL)/, 'storage_full', 'Storage is full. Free some space and retry.'],
  [/^SQLITE_BUSY/, 'store_busy', 'Another process is holding the store. Retry.'],
  [/^SQLITE_(NOTADB|CORRUPT)/, 'store_corrupt', 'observer.sqlite3 is damaged. Restore a backup or move it aside.'],
  [/^(SQLITE_|E[A-Z]+$)/, 'storage_unavailable', "Storage failed. Check the state folder's space and permissions."],
];

/** The refusal that an error amounts to, or nothing when it is a fault in the program. */
export function refusalOf(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  const cause = error instanceof Error && 'code' in error ? String(error.code) : '';
  const fault = SYSTEM_FAULTS.find(([pattern]) => pattern.test(cause));
  return fault && new Refusal(fault[1], `${fault[2]} (${cause})`);
}

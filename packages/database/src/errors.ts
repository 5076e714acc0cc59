/** Thrown inside a transaction that lost a race which no lock could cover. The transaction runs again. */
export class LostRaceError extends Error {
  override readonly name = 'LostRaceError';
}

/** The database cannot be used as it is configured, or as it stands. */
export class DatabaseSetupError extends Error {
  override readonly name = 'DatabaseSetupError';

  constructor(
    readonly code: 'invalid_database_url' | 'database_too_new' | 'database_not_migrated',
    message: string,
  ) {
    super(message);
  }
}

const CONNECTION_LOSS =
  /^(Connection terminated|timeout exceeded when|Query read timeout|Network connection lost|proxy request failed|connection attempt failed)|not queryable/;

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** The transaction lost to another one and was rolled back. */
export function isContention(error: unknown): boolean {
  return error instanceof LostRaceError || /^(40001|40P01|SQLITE_BUSY)/.test(codeOf(error));
}

/** The connection is gone. If that happened during COMMIT, the outcome is unknown. */
export function isConnectionLoss(error: unknown): boolean {
  return (
    /^(40003|57P0[123]|08|53300|ECONN|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN)/.test(
      codeOf(error),
    ) ||
    // A server's socket file is gone while it restarts.
    (error instanceof Error && 'syscall' in error && error.syscall === 'connect' && codeOf(error) === 'ENOENT') ||
    // Neither pg nor a Worker's sockets give these a code.
    (error instanceof Error && CONNECTION_LOSS.test(error.message))
  );
}

/** The same call may well succeed later: nothing is wrong with its input. */
export function isUnavailable(error: unknown): boolean {
  return isContention(error) || isConnectionLoss(error) || /^(53|57|58|SQLITE_(FULL|IOERR))/.test(codeOf(error));
}

import { writeSync } from 'node:fs';

const STDERR = 2;
/** The collector's stderr is collector.stderr. This is all that is ever written to it, and then the process ends. */
const MAX_DIAGNOSTIC_BYTES = 8192;

const locations = new WeakMap<object, string[]>();

/** An error's message can quote a log or a record, so stacks are kept as locations alone. */
export function hideErrorValues(): void {
  Error.prepareStackTrace = (error, sites) => {
    const lines = sites.map(
      (site) => `${site.getFileName()}:${site.getLineNumber()} in ${site.getFunctionName() ?? '?'}`,
    );
    locations.set(error, lines);
    return lines.join('\n');
  };
}

/** Ends the process with the exception's type and where it came from. */
export function reportCrash(error: unknown): never {
  const isError = error instanceof Error;
  // Reading the stack is what makes V8 prepare it.
  const lines = (isError && error.stack && locations.get(error)) || [];
  const text = [`herdr-observer: fatal ${isError ? error.constructor.name : typeof error}`, ...lines].join('\n  ');
  try {
    writeSync(STDERR, Buffer.from(`${text}\n`).subarray(0, MAX_DIAGNOSTIC_BYTES));
  } finally {
    process.exit(1);
  }
}

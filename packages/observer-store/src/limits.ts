export const HOUR_SECONDS = 3600;
export const DAY_SECONDS = 24 * HOUR_SECONDS;

export const RETENTION_SECONDS = 28 * DAY_SECONDS;
export const MAX_ROWS = { bins: 20_000, sources: 2048, reports: 64 } as const;
export const MAX_ACKNOWLEDGEMENTS = 128;

/** 32 MiB at 4 KiB a page. */
export const MAX_PAGES = 8192;
/** Eviction starts here, which leaves room for a job and its receipt. */
export const PRESSURE_PAGES = MAX_PAGES * 0.75;

export const MAX_REPORT_BYTES = 65_536;
/** How many files one sweep removes, and how many managed files may exist before reports are refused. */
export const MAX_REPORT_FILES = 128;

import type { Location } from '@jobcache/payload-vocabulary';
import { stringify } from 'csv-stringify/sync';
import type { ExportRecord } from './replies.js';

const DELIMITERS = { comma: ',', semicolon: ';' };
/** Excel holds 32,767 characters in a cell, and spills the rest into rows of its own. */
const MAX_CELL_LENGTH = 32_000;
const CONTROLS = /[^\P{Cc}\n]/gu;
const CUT_MARK = ' [cut here: the JSON Lines export has the whole text]';

function addressOf({ text, postal_code, city, region, country }: Location): string {
  return text ?? [[postal_code, city].filter(Boolean).join(' '), region, country].filter(Boolean).join(', ');
}

export function addressesOf(locations: readonly Location[]): string {
  return locations.map(addressOf).join(' | ');
}

const COLUMNS: Record<string, (ad: ExportRecord) => string | number | undefined> = {
  ad_id: (ad) => ad.ad_id,
  role_id: (ad) => ad.role_id,
  url: (ad) => ad.url,
  language: (ad) => ad.language,
  status: (ad) => ad.status,
  title: ({ payload }) => payload.title,
  company: ({ payload }) => payload.company,
  department: ({ payload }) => payload.department,
  locations: ({ payload }) => payload.locations && addressesOf(payload.locations),
  workplace: ({ payload }) => payload.workplace,
  employment_types: ({ payload }) => payload.employment_types?.join(' | '),
  workload_min: ({ payload }) => payload.workload?.min,
  workload_max: ({ payload }) => payload.workload?.max,
  salary_min: ({ payload }) => payload.salary?.min,
  salary_max: ({ payload }) => payload.salary?.max,
  salary_currency: ({ payload }) => payload.salary?.currency,
  salary_period: ({ payload }) => payload.salary?.period,
  date_posted: ({ payload }) => payload.date_posted,
  valid_through: ({ payload }) => payload.valid_through,
  listing_status: ({ payload }) => payload.listing_status,
  created_at: (ad) => ad.created_at,
  updated_at: (ad) => ad.updated_at,
  last_observed_at: (ad) => ad.last_observed_at,
  description: ({ payload }) => payload.description,
  job_id: (ad) => ad.job_id,
  source: (ad) => ad.source ?? undefined,
  source_id: (ad) => ad.source_id ?? undefined,
};

/**
 * A spreadsheet that expects the other delimiter ignores the quotes, and starts a cell at each such delimiter and line.
 * There a sign counts as a formula only before a call or a pipe, which spares ordinary bullet points.
 */
const HIDDEN_FORMULAS = {
  comma: /(?<=[;\n])(?==|[-+@][^;\n]*(?:\w\(|\|))/g,
  semicolon: /(?<=[,\n])(?==|[-+@][^,\n]*(?:\w\(|\|))/g,
};

function cellOf(value: string, delimiter: keyof typeof DELIMITERS): string {
  const text = value.replace(CONTROLS, ' ').replace(HIDDEN_FORMULAS[delimiter], "'");
  return text.length > MAX_CELL_LENGTH ? text.slice(0, MAX_CELL_LENGTH).toWellFormed() + CUT_MARK : text;
}

/** The byte order mark makes a spreadsheet read UTF-8. */
export function csvHeader(delimiter: keyof typeof DELIMITERS): string {
  return `\ufeff${Object.keys(COLUMNS).join(DELIMITERS[delimiter])}\r\n`;
}

/** Text that would start a formula gets an apostrophe in front. */
export function csvRows(ads: readonly ExportRecord[], delimiter: keyof typeof DELIMITERS): string {
  const columns = Object.values(COLUMNS);
  return stringify(
    ads.map((ad) => columns.map((column) => column(ad))),
    {
      delimiter: DELIMITERS[delimiter],
      record_delimiter: 'windows',
      quoted_string: true,
      escape_formulas: true,
      cast: { string: (value) => cellOf(value, delimiter) },
    },
  );
}

import { readFileSync } from 'node:fs';
import { type Posting, postingFragment } from '@jobcache/adapters';
import type { Observation, ObservedFields } from '@jobcache/observation-schema';

interface SwissRow {
  url: string;
  job_title?: string;
  company?: string;
  descriptions: Record<string, string[]>[];
  place_of_work?: string;
  contract_type?: string;
  workload?: string;
  salary?: string;
  publication_date?: string;
}

interface SimplifyRow {
  url: string;
  title: string;
  company_name: string;
  locations: string[];
  /** Epoch seconds. */
  date_posted: number;
  active: boolean;
}

function dayOf(time: number): string | undefined {
  return Number.isNaN(time) ? undefined : new Date(time).toISOString().slice(0, 10);
}

/** The row's own `language` is a skill that the job asks for, so the ad's is read from its text. */
function swissPosting(row: SwissRow): Posting {
  return {
    title: row.job_title,
    company: row.company,
    description: row.descriptions.flatMap((section) => Object.values(section).flat()),
    locations: [{ text: row.place_of_work }],
    employment_types: row.contract_type,
    workload: row.workload,
    salary: { amount: row.salary },
    date_posted: dayOf(Date.parse(`${row.publication_date} UTC`)),
  };
}

function simplifyPosting(row: SimplifyRow): Posting {
  return {
    title: row.title,
    company: row.company_name,
    locations: row.locations.map((text) => ({ text })),
    date_posted: dayOf(row.date_posted * 1000),
    language: 'en',
  };
}

/** A row that makes no valid Observation still gives one, so that line numbers match and replay can explain it. */
function observationOf(row: SwissRow | SimplifyRow): Observation {
  const posting = 'company_name' in row ? simplifyPosting(row) : swissPosting(row);
  const fragment = postingFragment(posting, { url: row.url, kind: 'listing', locator: 'row' });
  const fields: ObservedFields = Object.fromEntries(
    Object.entries(fragment.fields).map(([key, field]) => [key, { cell: field?.cell }]),
  );
  if ('active' in row && !row.active) fields.listing_status = { cell: { value: 'closed' } };
  return { schema_version: 1, url: row.url, language: fragment.language, fields };
}

/** One Observation for each row of `swiss.jsonl` or `simplify.jsonl`. */
export function readListings(file: string): Observation[] {
  const lines = readFileSync(file, 'utf8').split('\n');
  return lines.filter((line) => line.trim()).map((line) => observationOf(JSON.parse(line)));
}

import { DAY } from '@jobcache/observation-schema';
import type { PayloadValues } from '@jobcache/payload-vocabulary';

export type Language = 'de' | 'fr' | 'en';
export const LANGUAGES: readonly Language[] = ['de', 'fr', 'en'];
export type Payload = Partial<PayloadValues>;

/** An invented opening. Its translations share all but their texts. */
export interface Job {
  id: number;
  languages: Language[];
  /** Whether each language has a page of its own, such as `/fr/jobs/7`. They are spellings of one URL. */
  prefixed: boolean;
  city: string;
  /** Francs a year. */
  salary: number | undefined;
  posted: string;
  validThrough: string | undefined;
  /** The description's last sentence. */
  remark: string;
}

export const CITIES = ['Biel', 'Thun', 'Chur', 'Sion', 'Olten', 'Aarau'];

/** `trade` is a word by which search finds the ads of that language, and no others. */
export const TEXTS = {
  de: { trade: 'Pflegefachperson', text: 'Sie betreuen unsere Gäste bei Tag und planen die Woche mit dem Team.' },
  fr: {
    trade: 'Infirmier',
    text: "Vous accompagnez nos hôtes pendant la journée et planifiez la semaine avec l'équipe.",
  },
  en: { trade: 'Nurse', text: 'You look after our guests during the day and plan the week with the team.' },
} satisfies Record<Language, object>;

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

export function inventJob(id: number, now: number): Job {
  return {
    id,
    languages: ['de'],
    prefixed: false,
    city: CITIES[id % CITIES.length] as string,
    salary: 70_000 + 10 * (id % 1_000),
    posted: dayOf(now - DAY),
    validThrough: dayOf(now + 400 * DAY),
    remark: `Ref. ${id}.`,
  };
}

export const titleOf = (job: Job, language: Language): string => `${TEXTS[language].trade} Station ${job.id}`;
export const descriptionOf = (job: Job, language: Language): string => `${TEXTS[language].text} ${job.remark}`;

/** What the job's ad says, written from the job itself and not by any adapter. */
export function payloadOf(job: Job, language: Language, company: string): Payload {
  const { city, salary, posted, validThrough } = job;
  return {
    title: titleOf(job, language),
    company,
    description: descriptionOf(job, language),
    locations: [{ city, country: 'CH' }],
    ...(salary && { salary: { currency: 'CHF', max: salary + 9_000, min: salary, period: 'year' } }),
    date_posted: posted,
    ...(validThrough && { valid_through: validThrough }),
    listing_status: 'open',
  };
}

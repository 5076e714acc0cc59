import { normalizeLanguage } from '@jobcache/identity';
import { eld } from 'eld/extrasmall';

/** From the best evidence to the worst. */
export interface LanguageClues {
  /** The source's own field for the ad's language. */
  stated?: unknown;
  text?: string;
  /** The page's `<html lang>`, which is often that of the site around the ad. */
  page?: unknown;
  url: string;
}

const MIN_DETECTABLE_LENGTH = 20;
/** The detector reads about 350 bytes. Taken from several places, a foreign introduction cannot decide. */
const SAMPLE_PLACES = [0.2, 0.5, 0.8];
const SAMPLE_LENGTH = 110;
const FULL_SAMPLE = SAMPLE_LENGTH * SAMPLE_PLACES.length;
/** A declared language that scores this close to the detected one is as likely, and has the site behind it. */
const CLOSE_SCORE = 0.85;
const URL_LANGUAGE =
  /(?:^https?:\/\/[^/?#]+\/|[?&](?:lang|language|locale|hl|rcm_site_locale)=)(de|fr|it|en)(?:[-_][a-z]{2})?(?=[/?&#]|$)/i;
const LANGUAGE_NAMES = new Map(
  Object.entries({
    de: 'deu ger german deutsch',
    en: 'eng english',
    fr: 'fra fre french français',
    it: 'ita italian italiano',
  }).flatMap(([tag, names]) => names.split(' ').map((name) => [name, tag])),
);

/** Small words that other languages lack. A text with several of one list, and none of another, is in that language. */
const TELLING_WORDS = new Map(
  Object.entries({
    de: 'und für mit von sie wir ist sind eine einem einer oder bei zur zum auf sowie ihre deine unsere',
    en: 'the and with you your our are this that from will',
    fr: 'et les vous nous pour avec une est dans votre notre aux',
    it: 'di della delle che gli sono nel nella alla degli',
  }).flatMap(([tag, words]) => words.split(' ').map((word) => [word, tag])),
);
const ENOUGH_TELLING_WORDS = 3;

function tagOf(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  const tag = LANGUAGE_NAMES.get(value.trim().toLowerCase()) ?? normalizeLanguage(value);
  return tag.length <= 3 && tag !== 'und' ? tag : undefined;
}

function sampleOf(text: string): string {
  if (text.length <= FULL_SAMPLE) return text;
  const starts = SAMPLE_PLACES.map((place) => Math.floor((text.length - SAMPLE_LENGTH) * place));
  return starts.map((start) => text.slice(start, start + SAMPLE_LENGTH)).join(' ');
}

/** Spares most ads the detector, which takes an eighth of reading a page. */
function isPlainly(language: string | undefined, sample: string): boolean {
  const told = [...new Set(sample.toLowerCase().split(/\s/))].flatMap((word) => TELLING_WORDS.get(word) ?? []);
  return told.length >= ENOUGH_TELLING_WORDS && told.every((tag) => tag === language);
}

function detect(text: string, declared: string | undefined): string | undefined {
  if (text.length < MIN_DETECTABLE_LENGTH) return undefined;
  const sample = sampleOf(text);
  if (isPlainly(declared, sample)) return undefined;
  const result = eld.detect(sample);
  // Jargon lowers the detector's confidence, but seldom misleads it over a full sample.
  if (result.language === declared || !(result.isReliable() || text.length >= FULL_SAMPLE)) return undefined;
  const scores = result.getScores();
  return (scores[declared ?? ''] ?? 0) < CLOSE_SCORE * (scores[result.language] ?? 0) ? result.language : undefined;
}

/** The language of the ad's text, as a primary subtag, or `und`. */
export function readLanguage({ stated, text = '', page, url }: LanguageClues): string {
  const declared = tagOf(page) ?? tagOf(URL_LANGUAGE.exec(url)?.[1]);
  return tagOf(stated) ?? detect(text, declared) ?? declared ?? 'und';
}

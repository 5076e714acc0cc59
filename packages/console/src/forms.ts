/* Reading what a form sent, and telling what is wrong with it in the form's own words. */
import { DAY, HOUR, MINUTE, RefusedError, SECOND } from '@jobcache/observation-schema';
import { decodeList } from '@jobcache/sources';
import type { Answer, View, Visit } from './page.js';

/** The label of each control, by the name or path under which the API knows it. */
export type Labels = Record<string, string>;

/** A form with a file, which is a list and so is read as text. */
export async function readUpload(contentType: string | undefined, body: Buffer): Promise<Visit['form']> {
  const sent = await new Response(new Uint8Array(body), { headers: { 'content-type': contentType ?? '' } })
    .formData()
    .catch(() => {
      throw new RefusedError('invalid_request', 'The form is malformed');
    });
  const entries: [string, string | Blob][] = [];
  sent.forEach((value, name) => {
    entries.push([name, value]);
  });
  const texts = entries.map(async ([name, value]) => [
    name,
    typeof value === 'string' ? value : decodeList(new Uint8Array(await value.arrayBuffer())),
  ]);
  return Object.fromEntries(await Promise.all(texts));
}

/** The controls that were filled in, without the spaces around their text. */
export function filledIn(sent: Visit['form']): Record<string, string> {
  const entries = Object.entries(sent).map(([name, value]) => [name, String(value).trim()]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

const BOUNDS: Record<string, string> = { '<=': 'at most', '>=': 'at least', '<': 'below', '>': 'above' };

/** A name is the subject of a message, or what that needs. Elsewhere, only one that is no ordinary word is taken for a name. */
export function inWords({ message }: { message: string }, labels: Labels): string {
  const worded = message.replace(/(?<![\w./-])[a-z]\w*(?:\.\w+)*(?![\w/-])/g, (name, at: number) => {
    const key = name.replace(/\.\d+/g, '');
    const isName = at === 0 || message.endsWith('needs ', at) || /[_.]/.test(name);
    return isName && Object.hasOwn(labels, key) ? String(labels[key]) : name;
  });
  return (
    worded
      .replace(/^([A-Z][\w ]*): (?=The )/, '')
      .replace(/(?<=must be )[<>]=?/, (sign) => `${BOUNDS[sign]} `)
      .replace(/must be \(".*"\)$/, 'must be chosen from its list')
      // What follows is advice for those who write Observations.
      .replace(/; leave the field out.*/, '')
  );
}

/** Acts on a form. If that is refused, the form comes back as it was typed, with the cause. */
export async function orAgain(
  labels: Labels,
  again: (problem: string) => View | Promise<View>,
  act: () => Promise<Answer>,
): Promise<Answer> {
  try {
    return await act();
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    return { ...(await again(inWords(error, labels))), status: 400 };
  }
}

export const UNIT_MS = { seconds: SECOND, minutes: MINUTE, hours: HOUR, days: DAY };

/** A number of `unit`s as milliseconds, refused in that unit if it is out of range. */
export function readDuration(
  text: string | undefined,
  label: string,
  { unit, min, max }: { unit: keyof typeof UNIT_MS; min: number; max: number },
): number | undefined {
  if (text === undefined) return undefined;
  const amount = Number(text);
  if (amount >= min && amount <= max) return Math.round(amount * UNIT_MS[unit]);
  throw new RefusedError('invalid_request', `${label} must be from ${min} to ${max} ${unit}`);
}

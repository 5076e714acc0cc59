import { MAX_EXCERPT_LENGTH, parseOrRefuse } from '@jobcache/observation-schema';
import { LANGUAGE_NEUTRAL_KEYS, type PayloadKey } from '@jobcache/payload-vocabulary';
import { type AdView, readRole } from '@jobcache/reads';
import { correctionSchema, correctValue } from '@jobcache/review';
import * as v from 'valibot';
import { filledIn, orAgain } from '../forms.js';
import type { Answer, Notice, PageRoute, View, Visit } from '../page.js';
import { getAd, UNTITLED } from '../queries/ad-records.js';
import { formatList, labelOf, nounOf, quote } from '../ui/format.js';
import { Buttons, Field, Form, Heading, Problem } from '../ui/parts.js';
import { EDITORS, type Entries, labelsOf } from '../ui/value-editors.js';

const paramsSchema = v.object({ id: v.string(), field: correctionSchema.entries.field });

function formView(ad: AdView, field: PayloadKey, draft: { value?: unknown; note?: string; problem?: string }): View {
  const title = `Correct the ${nounOf(field)}`;
  const back = `/ads/${ad.ad_id}`;
  const content = (
    <>
      <Heading
        title={title}
        lead="A correction stands until a device reads another value at the source."
        up={[ad.payload.title ?? UNTITLED, back]}
      />
      <Form action={`/ads/${ad.ad_id}/correct/${field}`} layout="card stack narrow">
        <Problem>{draft.problem}</Problem>
        {EDITORS[field].show(draft.value, labelOf(field))}
        <Field label="Note" hint="optional, kept for operators in the ad's history">
          <input name="note" maxLength={MAX_EXCERPT_LENGTH} value={draft.note} />
        </Field>
        <Buttons back={back}>
          <button type="submit" class="primary">
            Save correction
          </button>
          <button type="submit" name="clear" value="yes" formNoValidate>
            Clear the value
          </button>
        </Buttons>
      </Form>
    </>
  );
  return { title, section: 'search', content };
}

async function ask({ database, params }: Visit): Promise<View> {
  const { id, field } = parseOrRefuse(paramsSchema, params);
  const ad = await getAd(database, id);
  return formView(ad, field, { value: ad.payload[field] });
}

async function noticeOf({ database }: Visit, ad: AdView, field: PayloadKey, changed: boolean): Promise<Notice> {
  const subject = `The ${nounOf(field)} of ${quote(ad.payload.title ?? UNTITLED)}`;
  if (!changed) return { tone: 'info', text: `${subject} had this value already. Nothing changed.` };
  const ads = (await readRole(database, ad.role_id))?.ads ?? [];
  const cell = ads.find(({ ad_id }) => ad_id === ad.ad_id)?.cells[field];
  const adopted = cell?.value_hash === ad.cells[field]?.value_hash;
  const [is, was] = field === 'locations' || field === 'employment_types' ? ['are', 'were'] : ['is', 'was'];
  const done = `${subject} ${adopted ? `${is} the same, but now its own and not inherited` : `${was} ${cell?.cleared ? 'cleared' : 'corrected'}`}.`;
  const differing = ads.filter(
    ({ cells, superseded_by }) =>
      !superseded_by && cells[field]?.level === 'ad' && cells[field].value_hash !== cell?.value_hash,
  );
  if (!LANGUAGE_NEUTRAL_KEYS.some((key) => key === field) || differing.length === 0)
    return { tone: 'good', text: done };
  const languages = formatList(differing.map(({ language }) => language));
  return { tone: 'warn', text: `${done} The same job in ${languages} keeps a value of its own.` };
}

async function correct(visit: Visit): Promise<Answer> {
  const { database, params, form } = visit;
  const { id, field } = parseOrRefuse(paramsSchema, params);
  const ad = await getAd(database, id);
  const entries: Entries = (name) => [form[name] ?? []].flat().map(String);
  const value = EDITORS[field].read(entries);
  const { note } = filledIn(form);
  return orAgain(
    { ...labelsOf(field), note: 'Note' },
    (problem) => formView(ad, field, { value, note, problem }),
    async () => {
      const result = await correctValue(database, ad.ad_id, {
        field,
        note,
        cell: form.clear ? { cleared: true } : { value },
      });
      const changed = result.status === 'accepted' && result.outcome !== 'confirmed';
      return { redirect: `/ads/${ad.ad_id}`, notice: await noticeOf(visit, ad, field, changed) };
    },
  );
}

export const correctionPages: PageRoute[] = [
  { method: 'GET', path: '/ads/:id/correct/:field', answer: ask },
  { method: 'POST', path: '/ads/:id/correct/:field', answer: correct },
];

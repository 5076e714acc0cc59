import { MAX_EXCERPT_LENGTH, parseOrRefuse, RefusedError } from '@jobcache/observation-schema';
import type { PayloadKey } from '@jobcache/payload-vocabulary';
import type { AdView } from '@jobcache/reads';
import { correctionSchema, correctValue } from '@jobcache/review';
import * as v from 'valibot';
import type { Answer, PageRoute, View, Visit } from '../page.js';
import { href } from '../paths.js';
import { getAd, UNTITLED } from '../queries/ad-records.js';
import { labelOf } from '../ui/format.js';
import { Buttons, Field, Form, Heading, Problem } from '../ui/parts.js';
import { EDITORS, type Entries } from '../ui/value-editors.js';

const paramsSchema = v.object({ id: v.string(), field: correctionSchema.entries.field });

function formView(ad: AdView, field: PayloadKey, draft: { value?: unknown; note?: string; problem?: string }): View {
  const title = `Correct the ${labelOf(field).toLowerCase()}`;
  const back = href(`/ads/${ad.ad_id}`);
  const content = (
    <>
      <Heading
        title={title}
        lead="A correction is an Observation like any other. It stands until a device reads another value at the source."
        up={[ad.payload.title ?? UNTITLED, back]}
      />
      <Form action={`/ads/${ad.ad_id}/correct/${field}`} layout="card stack narrow">
        <Problem>{draft.problem}</Problem>
        {EDITORS[field].show(draft.value, labelOf(field))}
        <Field label="Note" hint="optional, kept as the value's evidence">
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
  return { title, section: 'search', content, status: draft.problem ? 400 : 200 };
}

async function ask({ database, params }: Visit): Promise<View> {
  const { id, field } = parseOrRefuse(paramsSchema, params);
  const ad = await getAd(database, id);
  return formView(ad, field, { value: ad.payload[field] });
}

async function correct({ database, params, form }: Visit): Promise<Answer> {
  const { id, field } = parseOrRefuse(paramsSchema, params);
  const ad = await getAd(database, id);
  const entries: Entries = (name) => [form[name] ?? []].flat().map(String);
  const value = EDITORS[field].read(entries);
  const note = entries('note')[0]?.trim() || undefined;
  try {
    await correctValue(database, id, { field, note, cell: form.clear ? { cleared: true } : { value } });
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    // The form comes back as it was typed.
    const problem = error.message.replace(/^cell\.value\.?/, `${labelOf(field)} `).replace(/;.*/, '');
    return formView(ad, field, { value, note, problem });
  }
  return { redirect: `/ads/${id}`, notice: 'corrected' };
}

export const correctionPages: PageRoute[] = [
  { method: 'GET', path: '/ads/:id/correct/:field', answer: ask },
  { method: 'POST', path: '/ads/:id/correct/:field', answer: correct },
];

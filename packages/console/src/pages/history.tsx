import { parseOrRefuse } from '@jobcache/observation-schema';
import { encodeCell } from '@jobcache/payload-vocabulary';
import { type HistoryEntry, historyQuerySchema, readHistory } from '@jobcache/reads';
import { getAdRow } from '@jobcache/review/internal';
import { isOperator } from '@jobcache/trust';
import type { VNode } from 'preact';
import { filledIn } from '../forms.js';
import type { PageRoute, View, Visit } from '../page.js';
import { titleOf } from '../queries/ad-records.js';
import { markEdits, readableCells } from '../ui/diff.js';
import { labelOf, nounOf } from '../ui/format.js';
import { Pager } from '../ui/pager.js';
import { Badge, Card, Empty, Heading, Link, Time, type Tone, Value } from '../ui/parts.js';
import { readWho, type Who } from '../ui/provenance.js';

const PAGE_LENGTH = 25;

const CAUSES: Record<HistoryEntry['cause'], [Tone, string, string]> = {
  new: ['plain', 'First seen', 'who first gave the ad'],
  changed: ['plain', 'Changed', 'who read another value at the source'],
  conflict: ['warn', 'Conflict', 'who contradicted a fresh value'],
  verification: ['good', 'Verification', 'who read the page to settle a dispute'],
  correction: ['info', 'Correction', ''],
  import: ['plain', 'Import', ''],
  replay: ['plain', 'Replay', 'who sent a saved Observation'],
};

function Difference({ entry: { field, before, after } }: { entry: HistoryEntry }): VNode {
  const [old, now] = readableCells(
    field,
    [before, after].map((cell) => (cell ? encodeCell(cell) : undefined)),
  );
  const cleared = !('value' in after) && <i class="muted">{old && ' '}Cleared</i>;
  return (
    <Value length={before ? 0 : (now?.length ?? 0)}>
      {before ? markEdits(old ?? '', now ?? '') : now}
      {cleared}
    </Value>
  );
}

function Change({ entry, who }: { entry: HistoryEntry; who: Who }): VNode {
  const { field, cause, writer, changed_at, note, replaced_writer } = entry;
  const [tone, label, why] = CAUSES[cause];
  return (
    <li class="cell">
      <h2>{labelOf(field)}</h2>
      <Difference entry={entry} />
      <div class="badges">
        <Badge tone={tone}>{label}</Badge>
      </div>
      <p class="muted small">
        <Time at={changed_at} /> by {who(writer)}
        {why && `, ${entry.before || cause !== 'changed' ? why : 'who was the first to give this field'}`}.
        {replaced_writer && isOperator(replaced_writer) && ' It overwrote a correction.'}
      </p>
      {note && <blockquote dir="auto">{note}</blockquote>}
    </li>
  );
}

async function show({ database, params: { id = '' }, query }: Visit): Promise<View> {
  const ad = await getAdRow(database, id);
  const { field, cursor } = filledIn(query);
  const asked = parseOrRefuse(historyQuerySchema, { field, cursor, limit: PAGE_LENGTH });
  const { changes = [], next } = (await readHistory(database, id, asked)) ?? {};
  const who = await readWho(
    database,
    changes.map(({ writer }) => writer),
  );
  const title = asked.field ? `History of the ${nounOf(asked.field)}` : 'History';
  const content = (
    <>
      <Heading
        title={title}
        lead="Each change of the ad's own values within the retention time, newest first."
        up={[titleOf(ad), `/ads/${id}`]}
      >
        {asked.field && (
          <Link look="button" to={`/ads/${id}/history`}>
            All fields
          </Link>
        )}
      </Heading>
      {changes.length === 0 ? (
        <Empty title="No changes">None was made within the retention time.</Empty>
      ) : (
        <Card>
          <ol class="history">
            {changes.map((entry) => (
              <Change entry={entry} who={who} />
            ))}
          </ol>
        </Card>
      )}
      <Pager next={next} name="cursor" />
    </>
  );
  return { title: `${title}: ${titleOf(ad)}`, section: 'search', content };
}

export const historyPages: PageRoute[] = [{ method: 'GET', path: '/ads/:id/history', answer: show }];

import type { DisputeRecord } from '@jobcache/database';
import { type PayloadKey, VOLATILE_KEYS } from '@jobcache/payload-vocabulary';
import type { AdView, CellView } from '@jobcache/reads';
import { FRESH_MS, IMPORT, isOperator, REPLAY, VOLATILE_FRESH_MS } from '@jobcache/trust';
import type { VNode } from 'preact';
import type { AdEvidence } from '../queries/evidence.js';
import { formatDuration, formatValue, labelOf } from './format.js';
import { Badge, Form, Link, Time, Value } from './parts.js';
import { Evidence, Outcome, type Who } from './provenance.js';

export interface CellContext {
  ad: AdView;
  evidence: AdEvidence;
  disputes: DisputeRecord[];
  who: Who;
}

type CellProps = CellContext & { field: PayloadKey; cell: CellView };

function Written({ cell: { writer, adapter, written_at, cleared }, who }: CellProps): VNode {
  const verb = cleared ? 'Cleared' : isOperator(writer) ? 'Corrected' : adapter === REPLAY ? 'Replayed' : 'Written';
  return (
    <li>
      {verb} by {who(writer)} <Time at={written_at} />. The last valid write wins.
      {adapter !== REPLAY && adapter !== IMPORT && (
        <>
          {' '}
          Read with <code>{adapter}</code>.
        </>
      )}
    </li>
  );
}

/** The answer to "why is this the value?", in the order in which things happened. */
function Reasons(props: CellProps): VNode {
  const { field, cell, disputes, who } = props;
  const freshFor = formatDuration(VOLATILE_KEYS.has(field) ? VOLATILE_FRESH_MS : FRESH_MS);
  const about = disputes.filter(({ detail }) => detail.fields.some((disputed) => disputed.field === field));
  return (
    <ol class="reasons">
      {cell.level === 'role' && (
        <li>
          This ad gives no value, so it inherits its role's. {cell.origin === 'reducer' ? 'The reducer' : 'Propagation'}{' '}
          took that from <Link to={`/ads/${cell.source_ad_id}`}>another ad of the role</Link>, which has the evidence.
        </li>
      )}
      <Written {...props} />
      {cell.confirmer && (
        <li>
          Last confirmed by {who(cell.confirmer)} <Time at={cell.confirmed_at} />.
        </li>
      )}
      <li>
        {cell.corroborated ? 'More than one observer has seen it.' : 'Nobody but its writer has seen it.'} It is{' '}
        {cell.fresh
          ? `fresh for ${freshFor} from its last sighting`
          : `not fresh: it was last seen over ${freshFor} ago`}
        .
      </li>
      {about.map((dispute) => (
        <li>
          <Link to={`/disputes/${dispute.dispute_id}`}>A dispute</Link> was opened <Time at={dispute.opened_at} />{' '}
          <Outcome dispute={dispute} field={field} />
        </li>
      ))}
    </ol>
  );
}

function Stated(props: CellProps): VNode {
  const { ad, field, cell, evidence, who } = props;
  const value = ad.payload[field];
  const text = value === undefined ? undefined : formatValue(field, value);
  return (
    <>
      <Value length={text?.length ?? 0}>{text ?? <i class="muted">Cleared: the ad is known to give none</i>}</Value>
      <div class="badges">
        {cell.disputed && <Badge tone="warn">Being verified</Badge>}
        {cell.level === 'role' && <Badge tone="info">From the role</Badge>}
        {isOperator(cell.writer) && <Badge tone="info">Corrected</Badge>}
        {cell.fresh ? <Badge tone="good">Fresh</Badge> : <Badge>Not fresh</Badge>}
      </div>
      <details open={cell.disputed}>
        <summary>Why is this the value?</summary>
        <div class="why">
          <Reasons {...props} />
          {cell.level === 'ad' && (
            <Evidence records={evidence.citedFor(field, cell.value_hash, JSON.stringify(value))} who={who} />
          )}
          <Form action={`/ads/${ad.ad_id}/verify`} layout="actions">
            <Link look="button" to={`/ads/${ad.ad_id}/correct/${field}`}>
              Correct
            </Link>
            {cell.level === 'ad' && (
              <Link look="button" to={`/ads/${ad.ad_id}/history`} query={{ field }}>
                Earlier values
              </Link>
            )}
            {cell.level === 'ad' && !cell.disputed && (
              <button type="submit" name="field" value={field}>
                Ask for verification
              </button>
            )}
            <code class="muted" title={cell.value_hash}>
              hash {cell.value_hash.slice(0, 12)}
            </code>
          </Form>
        </div>
      </details>
    </>
  );
}

export function CellRow({ field, ...context }: CellContext & { field: PayloadKey }): VNode {
  const cell = context.ad.cells[field];
  return (
    <div class="cell" id={field}>
      <h3>{labelOf(field)}</h3>
      {cell ? (
        <Stated {...context} field={field} cell={cell} />
      ) : (
        <div class="value muted">
          Not observed. <Link to={`/ads/${context.ad.ad_id}/correct/${field}`}>Set it</Link>
        </div>
      )}
    </div>
  );
}

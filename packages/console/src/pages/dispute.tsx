import type { DisputeRecord } from '@jobcache/database';
import { disputesOfAd, getAdRow, getDispute } from '@jobcache/review/internal';
import { type Claim, DISPUTE_LIFETIME_MS, type DisputedField, MAX_DISPUTE_ROUNDS, partiesOf } from '@jobcache/trust';
import type { ComponentChildren, VNode } from 'preact';
import type { PageRoute, View, Visit } from '../page.js';
import { titleOf } from '../queries/ad-records.js';
import { type AdEvidence, readEvidence } from '../queries/evidence.js';
import { findCell, follows, hasThirdValue, type Progress, readProgress } from '../queries/verification.js';
import { markDifferences, readableCells } from '../ui/diff.js';
import { formatCount, labelOf } from '../ui/format.js';
import { Badge, Card, Facts, Heading, Link, Outside, Time } from '../ui/parts.js';
import { Evidence, HoldText, Outcome, readWho, type Who, wasAsked } from '../ui/provenance.js';

const CLAIM_NAMES = ['Earlier value', 'Later value', 'Third value'];

interface SidesProps {
  disputed: DisputedField;
  /** The verifier's value, if it is none of the claims. */
  third: Claim | undefined;
  current: string | null;
  evidence: AdEvidence;
  who: Who;
}

/** While no side has won, each is compared with the one before it. Then each loser is compared with the winner. */
function markSides(texts: (string | undefined)[], winner: number): ComponentChildren[] {
  const compare = (from: number, to: number): ComponentChildren[] =>
    markDifferences(texts[from] ?? '', texts[to] ?? '');
  if (texts.length === 1) return texts;
  if (winner < 0) return texts.map((_, index) => (index === 0 ? compare(0, 1)[0] : compare(index - 1, index)[1]));
  return texts.map((_, index) =>
    index === winner ? compare(index === 0 ? 1 : 0, winner)[1] : compare(index, winner)[0],
  );
}

function Sides({ disputed: { field, claims, verified_hash }, third, current, evidence, who }: SidesProps): VNode {
  const sides = third ? [...claims, third] : claims;
  const texts = readableCells(
    field,
    sides.map(({ cell }) => cell),
  );
  const winner = claims.findIndex(({ hash }) => hash === verified_hash);
  const marked = markSides(texts, winner);
  const nameOf = (side: Claim, index: number): string | undefined =>
    side === third ? "The verifier's value" : claims.length === 1 ? 'Value to verify' : CLAIM_NAMES[index];
  return (
    <div class={winner < 0 ? 'sides undecided' : 'sides'}>
      {sides.map((side, index) => (
        <article>
          <header>
            <h3>{nameOf(side, index)}</h3>
            {side.cell === current && <Badge tone="info">Current</Badge>}
            {index === winner && <Badge tone="good">Verified</Badge>}
          </header>
          {index === 0 ? (
            // The standing value's time is that of its last sighting, whoever made it.
            <p class="muted small">
              From {who(side.device_id)}. Last seen by anyone <Time at={side.observed_at} />
            </p>
          ) : (
            <p class="muted small">
              Seen by {who(side.device_id)}, <Time at={side.observed_at} />
            </p>
          )}
          <div class="value" dir="auto">
            {texts[index] === undefined ? <i class="muted">{side.cell ? 'Cleared' : 'Not kept'}</i> : marked[index]}
          </div>
          <Evidence records={evidence.citedFor(field, side.hash, side.cell)} who={who} />
        </article>
      ))}
    </div>
  );
}

function Verdict(props: {
  dispute: DisputeRecord;
  disputed: DisputedField;
  next?: DisputeRecord;
  who: Who;
}): VNode | null {
  const { dispute, disputed, next, who } = props;
  const { claims, verified_hash, field } = disputed;
  if (dispute.closed_at === null) return null;
  if (!verified_hash) {
    const why = dispute.verifier
      ? 'The verifier gave no value for this field'
      : dispute.outcome === 'ad_closed'
        ? 'The ad closed first'
        : 'No device verified it';
    return <p class="notice plain">No answer. {why}, so nobody won, and the last value stood.</p>;
  }
  const winner = claims.find(({ hash }) => hash === verified_hash);
  const verifier = who(dispute.verifier);
  if (winner && claims.length === 1) return <p class="notice good">{verifier} read the same value.</p>;
  if (winner)
    return (
      <p class="notice good">
        Won by {who(winner.device_id)}: {verifier} read the same value.
      </p>
    );
  return (
    <p class="notice info">
      Nobody won: {verifier} read another value, which was written.{' '}
      {next?.detail.fields.some((again) => again.field === field) ? (
        <Link to={`/disputes/${next.dispute_id}`}>Round {next.detail.round} checks it.</Link>
      ) : (
        dispute.detail.round >= MAX_DISPUTE_ROUNDS && 'This was the last round.'
      )}
    </p>
  );
}

function obstaclesOf({ task, source_paused, hold, has_verifier }: Progress): ComponentChildren[] {
  const { state, attempts, last_error, due_at, adapter, source_id } = task;
  const failed =
    last_error &&
    `It has failed ${formatCount(attempts, 'time')}, last with: ${last_error.message} (${last_error.code}). `;
  return [
    failed && [
      failed,
      state === 'parked' ? <Link to="/tasks">It is parked.</Link> : ['The next try is due ', <Time at={due_at} />, '.'],
    ],
    source_paused && <Link to={`/sources/${source_id}`}>Its source is paused.</Link>,
    hold && <HoldText hold={hold} />,
    !has_verifier &&
      `It needs a live device with the adapter ${adapter.name} that is no party to it, and there is none.`,
  ].filter(Boolean);
}

function Waiting({ progress, who }: { progress: Progress; who: Who }): VNode {
  if (progress.reader) return <p class="notice info">{who(progress.reader)} is reading the page now.</p>;
  const obstacles = obstaclesOf(progress);
  if (obstacles.length === 0) return <p class="notice info">The verification waits for its turn with a device.</p>;
  return <p class="notice warn">The verification is stuck.{obstacles.map((obstacle) => [' ', obstacle])}</p>;
}

async function show({ database, params }: Visit): Promise<View> {
  const dispute = await getDispute(database, params.id ?? '');
  const { ad_id, detail, opened_at, closed_at, verifier } = dispute;
  const [ad, evidence, others, progress] = await Promise.all([
    getAdRow(database, ad_id),
    readEvidence(database, ad_id),
    disputesOfAd(database, ad_id),
    closed_at === null ? readProgress(database, dispute) : undefined,
  ]);
  const [next, earlier] = [
    others.find((other) => follows(other, dispute)),
    others.find((other) => follows(dispute, other)),
  ];
  const thirds = await Promise.all(
    detail.fields.map(async (disputed): Promise<Claim | undefined> => {
      const { field, verified_hash: hash } = disputed;
      if (!hash || !hasThirdValue(disputed)) return undefined;
      const claimed = next?.detail.fields.find((again) => again.field === field)?.claims.at(-1);
      const closing = { hash, device_id: verifier, observed_at: closed_at ?? 0, liable: false };
      return claimed ?? { ...closing, cell: await findCell(database, ad_id, field, hash) };
    }),
  );
  const who = await readWho(database, [...partiesOf(detail), verifier, progress?.reader ?? null, ...evidence.senders]);
  const title = titleOf(ad);
  const cause = wasAsked(dispute) ? 'An operator asked' : detail.round > 1 ? 'Another value' : 'Fresh conflict';
  const content = (
    <>
      <Heading title={title} lead={<Outside url={dispute.url} />} up={['Disputes', '/disputes']}>
        <Link look="button" to={`/ads/${ad_id}`}>
          Open the ad
        </Link>
      </Heading>
      <Card>
        <Facts
          facts={{
            State: <Outcome dispute={dispute} />,
            Cause: earlier ? (
              <Link to={`/disputes/${earlier.dispute_id}`}>
                {cause} in round {earlier.detail.round}
              </Link>
            ) : (
              cause
            ),
            Round: `${detail.round} of at most ${MAX_DISPUTE_ROUNDS}`,
            Opened: <Time at={opened_at} />,
            [closed_at === null ? 'Expires' : 'Closed']: <Time at={closed_at ?? opened_at + DISPUTE_LIFETIME_MS} />,
            Verifier: verifier ? who(verifier) : closed_at === null ? 'Any other device' : 'None',
          }}
        />
      </Card>
      {progress && <Waiting progress={progress} who={who} />}
      {detail.fields.map((disputed, index) => (
        <Card
          title={labelOf(disputed.field)}
          aside={<Link to={`/ads/${ad_id}/correct/${disputed.field}`}>Correct this value</Link>}
        >
          <div class="stack">
            <Verdict dispute={dispute} disputed={disputed} next={next} who={who} />
            <Sides
              disputed={disputed}
              third={thirds[index]}
              current={ad[disputed.field]}
              evidence={evidence}
              who={who}
            />
          </div>
        </Card>
      ))}
    </>
  );
  return { title: `Dispute: ${title}`, section: 'disputes', content };
}

export const disputePages: PageRoute[] = [{ method: 'GET', path: '/disputes/:id', answer: show }];

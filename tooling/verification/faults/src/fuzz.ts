// A program: it tries as many seeds as its argument says, and prints the verdicts. See capped-fuzz.ts.
import assert from 'node:assert/strict';
import { seededRandom } from '@jobcache/cache-kit';
import { parseObservation } from '@jobcache/observation-schema';
import { parseLeaseId } from '@jobcache/tasks/internal';
import { HOSTILE_SHAPES, judge, readBody } from './hostile-json.js';
import { ENVELOPE, LEASE_ID, mutatedEnvelope, mutatedText, type Random } from './mutate.js';

const MAX_MESSAGE_LENGTH = 500;
const HOSTILE_SIZES = [100_000, 2_000_000, 16_000_000];

/** Each check takes one input, throws unless it got a result or a clean refusal, and says which it got. */
function checkEnvelope(envelope: unknown): string {
  const parsed = parseObservation(envelope);
  if (!parsed.ok) {
    const { code, message, path = '' } = parsed.error;
    assert(message.length < MAX_MESSAGE_LENGTH && (message + path).isWellFormed(), 'the refusal is not printable');
    return code;
  }
  assert(
    !/(?<!\\)(\\\\)*\\u(0000|d[89a-f])/.test(parsed.supportJson + parsed.fields.map(({ json }) => json)),
    'unstorable',
  );
  assert.deepEqual(parseObservation(parsed.observation), parsed, 'the canonical form is not stable');
  return 'accepted';
}

function checkBody(body: Buffer): string {
  const read = readBody(body);
  const plainly = (): unknown => JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body));
  if ('value' in read) {
    assert.deepEqual(read.value, body.length > 0 ? plainly() : undefined);
    return 'accepted';
  }
  assert.throws(plainly, 'small and valid JSON was refused');
  return read.code;
}

function checkLeaseId(leaseId: string): string {
  const { task_id, lease_seq } = parseLeaseId(leaseId);
  if (task_id === '') return 'unknown_lease';
  assert(Number.isSafeInteger(lease_seq) && `${task_id}-${lease_seq}` === leaseId, 'two ids name one lease');
  return 'accepted';
}

const TARGETS = {
  envelopes: (random: Random): string => checkEnvelope(mutatedEnvelope(random)),
  bodies(random: Random): string {
    const body = Buffer.from(mutatedText(ENVELOPE, random));
    if (random() < 0.2) body[Math.floor(random() * body.length)] = random() * 256;
    return checkBody(body);
  },
  'lease ids': (random: Random): string => checkLeaseId(mutatedText(LEASE_ID, random)),
};

const verdicts: Record<string, Record<string, number>> = {};

function count(target: string, input: string, check: () => string): void {
  try {
    const verdict = check();
    verdicts[target] = { ...verdicts[target], [verdict]: (verdicts[target]?.[verdict] ?? 0) + 1 };
  } catch (cause) {
    throw new Error(`Fuzzing ${target} failed at ${input}`, { cause });
  }
}

for (const [target, check] of Object.entries(TARGETS)) {
  for (let seed = 1; seed <= Number(process.argv[2]); seed++)
    count(target, `seed ${seed}`, () => check(seededRandom(seed)));
}
for (const [shape, build] of Object.entries(HOSTILE_SHAPES)) {
  for (const size of HOSTILE_SIZES)
    count('hostile shapes', `${shape}, ${size} bytes`, () => judge(Buffer.from(build(size))));
}
console.log(JSON.stringify(verdicts));

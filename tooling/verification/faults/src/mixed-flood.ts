import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import { type Body, prepareBodies } from './flood-bodies.js';
import { assertShed, connectedAgent, post } from './overload.js';
import { fill, READ_FLOODS, type Read, read } from './read-flood.js';
import { type Engine, Stage } from './stage.js';

const WRITERS = 60;
const BACK_OFF_MS = 200;
/** Together they stay under the broker's limit on requests in flight, so that its rooms are what is tried. */
const SHARE_OF_READERS = 1 / 3;

const KINDS: Read[] = Object.values(READ_FLOODS).filter(({ ads }) => !ads);
const READS: Read[] = KINDS.flatMap((kind) => Array(Math.ceil(kind.readers * SHARE_OF_READERS)).fill(kind));

/** Has readers of every kind ask at once, while devices submit all that the broker takes. */
export function floodAll(engine: Engine): Promise<Record<'served' | 'shed' | 'submits' | 'peakMb', number>> {
  return Stage.with(engine, async (stage) => {
    await fill(stage);
    await stage.startBroker();
    const { url } = stage.broker;
    const bodies = await prepareBodies(url, 'ordinary bodies');
    const agent = await connectedAgent(url, WRITERS + READS.length);
    let [isReading, sent, submits] = [true, 0, 0];
    async function write(): Promise<void> {
      while (isReading) {
        const { status, retryAfter } = await post(url, agent, bodies[sent++ % bodies.length] as Body, false, false);
        if (status === 200) submits++;
        else {
          assertShed(status, retryAfter);
          await pause(BACK_OFF_MS);
        }
      }
    }
    const reading = Promise.all(READS.map((wanted) => read(url, agent, wanted))).finally(() => {
      isReading = false;
    });
    const [replies] = await Promise.all([reading, ...Array.from({ length: WRITERS }, write)]);
    for (const kind of KINDS) assert(await read(url, agent, kind), 'the broker did not recover');
    agent.destroy();
    const served = replies.filter(Boolean).length;
    return { served, shed: replies.length - served, submits, peakMb: stage.peakMb };
  });
}

import {
  DEFAULT_ADAPTER,
  MAX_BATCH_LENGTH,
  type Outcome,
  type Refusal,
  type SubmitResult,
  type Task,
} from '@jobcache/observation-schema';
import type { AdminClient, DeviceClient } from './broker-client.js';
import { BrokerError } from './broker-connection.js';
import { type ObservationLine, type RefusedLine, readObservationLines } from './replay-lines.js';

const ROUND_LINES = 500;
const ROUND_CHARACTERS = 2 * 2 ** 20;
/** Passes in a row that get no line through, before the replay gives up. */
const MAX_IDLE_PASSES = 5;
/** These say nothing against the line, which is tried again under a new lease. */
const PASSING_CODES = new Set(['lease_expired', 'lease_closed', 'overloaded']);

export interface ReplayTally {
  accepted: number;
  refused: number;
  outcomes: Partial<Record<Outcome, number>>;
}

export interface ReplayOptions {
  device: DeviceClient;
  admin: AdminClient;
  onRefused?(line: RefusedLine): void;
  onProgress?(tally: ReplayTally): void;
}

class Replay {
  readonly tally: ReplayTally = { accepted: 0, refused: 0, outcomes: {} };

  constructor(
    private readonly options: ReplayOptions,
    private readonly session: { session_id: string; device_id: string },
  ) {}

  refuse(number: number, error: Refusal): void {
    this.tally.refused += 1;
    this.options.onRefused?.({ number, error });
  }

  /** Sends lines in rounds that hold each URL identity once, which keeps one ad's lines in the file's order. */
  async send(lines: readonly ObservationLine[]): Promise<void> {
    const rounds: ObservationLine[][] = [];
    const seen = new Map<string, number>();
    for (const line of lines) {
      const round = seen.get(line.digest) ?? 0;
      seen.set(line.digest, round + 1);
      rounds[round] ??= [];
      rounds[round].push(line);
    }
    for (const round of rounds) {
      const open = new Map(round.map((line) => [line.url, line]));
      for (let idle = 0; open.size > 0; ) {
        const before = open.size;
        await this.pass(open);
        idle = open.size < before ? 0 : idle + 1;
        if (idle === MAX_IDLE_PASSES)
          throw new Error('The broker gives this device no leases: it is suspended, or another replay is using it');
      }
      this.options.onProgress?.(this.tally);
    }
  }

  private async enqueue(open: Map<string, ObservationLine>): Promise<Task[]> {
    const lines = [...open.values()];
    try {
      return await this.options.admin.enqueue({
        urls: lines.map((line) => line.url),
        device_id: this.session.device_id,
      });
    } catch (error) {
      const line = error instanceof BrokerError && lines[Number(/^urls\.(\d+)$/.exec(error.path ?? '')?.[1])];
      if (!line) throw error;
      this.refuse(line.number, { code: error.code, message: error.message.replace(/^urls\.\d+:? ?/, ''), path: 'url' });
      open.delete(line.url);
      return this.enqueue(open);
    }
  }

  /** Queues, leases and submits the open lines, and takes those that are settled out of `open`. */
  private async pass(open: Map<string, ObservationLine>): Promise<void> {
    const { device } = this.options;
    const { session_id } = this.session;
    // An interrupted run, or a lease whose reply was lost, leaves leases that would block their tasks.
    const stuck = (await this.enqueue(open)).flatMap((task) => task.lease_id ?? []);
    if (stuck.length > 0) await device.release({ session_id, lease_ids: stuck });

    const leases = await device.lease({ session_id, max: MAX_BATCH_LENGTH, held: true });
    const matched = new Map<ObservationLine, string>();
    const spare: string[] = [];
    for (const { url, lease_id } of leases) {
      const line = open.get(url);
      if (line && !matched.has(line)) matched.set(line, lease_id);
      else spare.push(lease_id);
    }
    const items = [...matched].map(
      ([line, lease_id]) => `{"lease_id":${JSON.stringify(lease_id)},"observation":${line.json}}`,
    );
    const body = `{"session_id":${JSON.stringify(session_id)},"items":[${items.join(',')}]}`;
    const { results } = await device.call<{ results: SubmitResult[] }>('POST', '/v1/observations', body);

    for (const [index, [line, lease_id]] of [...matched].entries()) {
      const result = results[index];
      if (!result || (result.status === 'refused' && PASSING_CODES.has(result.error.code))) continue;
      open.delete(line.url);
      if (result.status === 'accepted') {
        this.tally.accepted += 1;
        this.tally.outcomes[result.outcome] = (this.tally.outcomes[result.outcome] ?? 0) + 1;
      } else {
        this.refuse(line.number, result.error);
        spare.push(lease_id);
      }
    }
    if (spare.length > 0) await device.release({ session_id, lease_ids: spare, drop: true });
  }
}

/**
 * Loads JSON Lines of Observations through leases held for the device. A refused line is reported and the rest go
 * on. Running it again, also after an interruption, leaves every ad with the values of its last lines.
 */
export async function replay(input: AsyncIterable<Uint8Array>, options: ReplayOptions): Promise<ReplayTally> {
  const run = new Replay(options, await options.device.openSession([DEFAULT_ADAPTER]));
  let sending: Promise<void> = Promise.resolve();
  let lines: ObservationLine[] = [];
  let characters = 0;
  for await (const line of readObservationLines(input)) {
    if ('error' in line) {
      run.refuse(line.number, line.error);
      continue;
    }
    if (lines.length === ROUND_LINES || characters + line.json.length > ROUND_CHARACTERS) {
      // The next lines are read while these are on their way. A failure surfaces when they are waited for.
      await sending;
      sending = run.send(lines);
      sending.catch(() => {});
      lines = [];
      characters = 0;
    }
    lines.push(line);
    characters += line.json.length;
  }
  await sending;
  await run.send(lines);
  return run.tally;
}

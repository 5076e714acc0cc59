import { join } from 'node:path';
import * as v from 'valibot';
import { openConnection } from './connection.js';
import { type Roster, rosterOf } from './roster.js';

const CALL_TIMEOUT_MS = 20_000;
const REQUEST_ID = 'herdr-observer';
const TOPOLOGY_EVENTS = ['created', 'closed', 'updated', 'moved', 'exited', 'agent_detected'];
/** Failures that come before anything is typed into the pane. */
const NOTHING_TYPED = [
  'herdr_unreachable',
  'agent_blocked',
  'agent_not_ready',
  'agent_not_found',
  'empty_agent_prompt',
];

const snapshotReply = v.object({ result: v.object({ snapshot: v.object({ agents: v.array(v.unknown()) }) }) });
const promptReply = v.object({ result: v.object({ type: v.literal('agent_prompted') }) });
const subscribeReply = v.object({ result: v.object({ type: v.literal('subscription_started') }) });
const notificationReply = v.object({
  result: v.object({
    shown: v.boolean(),
    reason: v.fallback(v.picklist(['disabled', 'rate_limited', 'no_foreground_client', 'busy', 'other']), 'other'),
  }),
});
const errorReply = v.object({ error: v.object({ code: v.string() }) });

/** `refused` is known not to have happened; `unknown` may have. A reason is one of our own words, never Herdr's text. */
export type Delivery = { outcome: 'sent' } | { outcome: 'refused' | 'unknown'; reason: string };

export interface Subscription {
  /** False once Herdr has refused or dropped it. */
  readonly open: boolean;
  close(): void;
}

export function socketPathOf(env: Record<string, string | undefined>, home: string): string {
  if (env.HERDR_SOCKET_PATH) return env.HERDR_SOCKET_PATH;
  return join(home, '.config', 'herdr', env.HERDR_SESSION ? join('sessions', env.HERDR_SESSION) : '', 'herdr.sock');
}

function failureOf(reply: unknown): Delivery {
  const code = v.is(errorReply, reply) ? reply.error.code : '';
  return NOTHING_TYPED.includes(code)
    ? { outcome: 'refused', reason: code }
    : { outcome: 'unknown', reason: 'unconfirmed' };
}

export class HerdrClient {
  constructor(
    private readonly socketPath: string,
    private readonly timeoutMs: number = CALL_TIMEOUT_MS,
  ) {}

  /** The live agents, or nothing if Herdr gave no usable answer. */
  async roster(): Promise<Roster | undefined> {
    const reply = await this.call('session.snapshot', {});
    return v.is(snapshotReply, reply) ? rosterOf(reply.result.snapshot.agents) : undefined;
  }

  async prompt(target: string, text: string): Promise<Delivery> {
    const reply = await this.call('agent.prompt', { target, text });
    return v.is(promptReply, reply) ? { outcome: 'sent' } : failureOf(reply);
  }

  async notify(title: string, body: string): Promise<Delivery> {
    const reply = await this.call('notification.show', { title, body, sound: 'none' });
    const { success, output } = v.safeParse(notificationReply, reply);
    if (!success) return failureOf(reply);
    return output.result.shown ? { outcome: 'sent' } : { outcome: 'refused', reason: output.result.reason };
  }

  /**
   * Calls `cue` whenever a new snapshot may differ. Events carry no time and old ones are replayed, so their
   * content is not passed on. The start is a cue too, for what changed while the subscription was being made.
   */
  subscribe(paneIds: readonly string[], cue: () => void): Subscription {
    const subscriptions = [
      ...TOPOLOGY_EVENTS.map((name) => ({ type: `pane.${name}` })),
      ...paneIds.map((pane_id) => ({ type: 'pane.agent_status_changed', pane_id })),
    ];
    let started = false;
    const request = { id: REQUEST_ID, method: 'events.subscribe', params: { subscriptions } };
    const socket = openConnection(this.socketPath, request, {
      message(message) {
        started ||= v.is(subscribeReply, message);
        if (!started) return void socket.destroy();
        socket.setTimeout(0);
        cue();
      },
      closed() {},
    });
    socket.setTimeout(this.timeoutMs, () => socket.destroy());
    return {
      get open() {
        return !socket.destroyed;
      },
      close: () => socket.destroy(),
    };
  }

  private call(method: string, params: object): Promise<unknown> {
    return new Promise((resolve) => {
      const deadline = setTimeout(() => socket.destroy(), this.timeoutMs);
      const request = { id: REQUEST_ID, method, params };
      const socket = openConnection(this.socketPath, request, {
        message(reply) {
          resolve(reply);
          socket.destroy();
        },
        closed(connected) {
          clearTimeout(deadline);
          resolve(connected ? undefined : { error: { code: 'herdr_unreachable' } });
        },
      });
    });
  }
}

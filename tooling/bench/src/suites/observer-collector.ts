import type { ChildProcess } from 'node:child_process';
import { rmSync } from 'node:fs';
import { observerOf, register, stop } from '@jobcache/observer';
import { type AgentRow, outcomeOf, until, type World } from '@jobcache/observer-kit';
import { type Current, Store } from '@jobcache/observer-store';
import { cpuSecondsOf, peakMegabytesOf } from '../process-use.js';
import type { Logs } from './observer-logs.js';

/** The collector samples 128 agents, and the observer is one of them. */
const SESSIONS_AT_ONCE = 127;
const POLL_MS = 10;

/** The built `herdr-observer serve`, watched from outside through its store and /proc. */
export class RunningCollector {
  private child: ChildProcess | undefined;
  private ended: Promise<unknown> | undefined;

  private constructor(
    private readonly world: World,
    private readonly store: Store,
  ) {}

  /** Registers an observer in an empty store, as if that had happened at `startedAt`. */
  static async register(world: World, startedAt: number): Promise<RunningCollector> {
    world.advance(Date.now() / 1000 - world.now);
    rmSync(world.root, { recursive: true, force: true });
    const store = Store.open(world.root);
    await register(
      observerOf(store, world.env, () => startedAt),
      [],
    );
    return new RunningCollector(world, store);
  }

  /** Shows these sessions to the collector, launching it if need be, and waits until it has read their logs. */
  async show(sessions: Logs['sessions']): Promise<AgentRow[]> {
    const { world } = this;
    world.herdr.agents = [world.observer];
    const agents = sessions.map((id, index) => world.addAgent(`agent-${index}`, 'claude', id));
    this.child ??= world.spawn(['serve']);
    this.ended ??= outcomeOf(this.child);
    await this.sees(({ agents: seen }) => {
      const ours = seen.filter(({ name }) => name !== 'observer');
      return (
        ours.length === agents.length &&
        ours[0]?.pane_id === agents[0]?.pane_id &&
        ours.every((agent) => agent.log_coverage?.length === 0)
      );
    });
    return agents;
  }

  /** Rotates every session through Herdr in the order of their time. */
  async catchUp({ sessions }: Logs): Promise<void> {
    for (let from = 0; from < sessions.length; from += SESSIONS_AT_ONCE) {
      await this.show(sessions.slice(from, from + SESSIONS_AT_ONCE));
    }
  }

  sees(condition: (current: Current) => boolean): Promise<void> {
    return until(() => {
      const current = this.store.get('current');
      return current && condition(current);
    }, POLL_MS);
  }

  cpuSeconds(): number {
    return cpuSecondsOf(this.child);
  }

  peakMegabytes(): number {
    return peakMegabytesOf(this.child);
  }

  async stop(): Promise<void> {
    stop(observerOf(this.store, this.world.env));
    await this.ended;
    this.store.close();
  }
}

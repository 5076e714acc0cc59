import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { repositoryPath } from '@jobcache/test-kit/shared';
import { type AgentRow, HerdrStandIn } from './herdr-stand-in.js';
import { jsonLines } from './rows.js';

export const OBSERVER_MAIN: string = repositoryPath('apps', 'observer-cli', 'bin.js');
/** 2026-09-14 08:00 UTC. */
export const EPOCH = 1_789_372_800;
const POLL_MS = 20;
const PATIENCE_MS = 60_000;

export const preload = (name: 'clock' | 'kill'): string =>
  `--require=${repositoryPath('tooling', 'testing', 'observer', 'preload', `${name}.cjs`)}`;

export interface Outcome {
  code: number | null;
  signal: string | null;
  stdout: string;
  stderr: string;
}

export async function outcomeOf(child: ChildProcess): Promise<Outcome> {
  const output = [child.stdout, child.stderr].map((stream) => (stream ? text(stream) : ''));
  const [[code, signal], stdout = '', stderr = ''] = await Promise.all([once(child, 'close'), ...output]);
  return { code, signal, stdout, stderr };
}

/** Resolves once something that another process does has happened. */
export async function until(condition: () => unknown, pollMs: number = POLL_MS): Promise<void> {
  for (const deadline = performance.now() + PATIENCE_MS; !(await condition()); await setTimeout(pollMs)) {
    if (performance.now() > deadline) throw new Error(`Still not true: ${condition}`);
  }
}

let rowsMade = 0;

export function agentRow(name: string, cwd: string, runtime: string = 'claude', session?: string): AgentRow {
  const serial = String(++rowsMade).padStart(12, '0');
  return {
    pane_id: `w1:p${serial.slice(-5)}`,
    terminal_id: `term_${serial}`,
    workspace_id: 'w1',
    tab_id: 'w1:t1',
    focused: false,
    revision: 1,
    agent_status: 'idle',
    name,
    cwd,
    agent: runtime,
    agent_session: {
      source: `herdr:${runtime}`,
      agent: runtime,
      kind: 'id',
      value: session ?? `00000000-0000-4000-8000-${serial}`,
    },
  };
}

/** A temporary HOME, a Herdr stand-in with an observer's pane in it, and a clock that moves only when told to. */
export class World {
  readonly herdr: HerdrStandIn;
  readonly observer: AgentRow;
  readonly root: string;
  readonly ownerRoot: string;
  readonly env: Record<string, string | undefined>;
  private time = EPOCH;
  private readonly clockFile: string;

  private constructor(readonly home: string) {
    this.herdr = new HerdrStandIn(join(home, 'herdr.sock'));
    this.observer = this.addAgent('observer');
    this.root = join(home, '.local', 'state', 'herdr-observer');
    this.ownerRoot = join(home, '.local', 'state', 'foreman');
    this.clockFile = join(home, 'clock');
    this.env = {
      PATH: process.env.PATH,
      HOME: home,
      TZ: 'UTC',
      HERDR_ENV: '1',
      HERDR_PANE_ID: this.observer.pane_id,
      HERDR_SOCKET_PATH: this.herdr.socketPath,
      KIT_CLOCK_FILE: this.clockFile,
      NODE_OPTIONS: preload('clock'),
    };
    this.advance(0);
  }

  static async create(): Promise<World> {
    const world = new World(realpathSync(mkdtempSync(join(tmpdir(), 'observer-'))));
    await world.herdr.listen();
    return world;
  }

  get now(): number {
    return this.time;
  }

  advance(seconds: number): void {
    this.time += seconds;
    writeFileSync(`${this.clockFile}.new`, String(this.time));
    renameSync(`${this.clockFile}.new`, this.clockFile);
  }

  addAgent(name: string, runtime: string = 'claude', session?: string): AgentRow {
    const agent = agentRow(name, this.home, runtime, session);
    this.herdr.add(agent);
    return agent;
  }

  logPathOf({ agent, agent_session }: AgentRow): string {
    const id = agent_session?.value;
    return agent === 'codex'
      ? join(this.home, '.codex', 'sessions', '2026', '09', '14', `rollout-2026-09-14T08-00-00-${id}.jsonl`)
      : join(this.home, '.claude', 'projects', '-demo', `${id}.jsonl`);
  }

  /** Appends rows to an agent's log, or to any path. */
  log(target: AgentRow | string, ...rows: unknown[]): void {
    const path = typeof target === 'string' ? target : this.logPathOf(target);
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, jsonLines(rows));
  }

  /** Starts the built command as the observer's pane would. */
  spawn(parameters: string[], env: Record<string, string | undefined> = {}): ChildProcess {
    return spawn(process.execPath, [OBSERVER_MAIN, ...parameters], { cwd: this.home, env: { ...this.env, ...env } });
  }

  run(parameters: string[], env: Record<string, string | undefined> = {}): Promise<Outcome> {
    return outcomeOf(this.spawn(parameters, env));
  }

  /** The JSON of a command that must succeed. */
  async json<Result>(...parameters: string[]): Promise<Result> {
    const { code, stdout, stderr } = await this.run(parameters);
    if (code !== 0) throw new Error(`${parameters[0]} ended with ${code}: ${stderr}`);
    return JSON.parse(stdout);
  }

  /** Removing the store also ends any collector that is left. Throws if a message broke Herdr's schema. */
  async destroy(): Promise<void> {
    await this.herdr.close();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 3 });
    if (this.herdr.violations.length > 0) throw new Error(this.herdr.violations.join('\n'));
  }
}

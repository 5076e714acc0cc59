import { isAbsolute } from 'node:path';
import type { LiveAgent, NativeSession, Roster } from '@jobcache/herdr-client';
import { type Binding, type EnabledConfig, Refusal } from '@jobcache/observer-store';
import { ownershipOf, viewerOf } from '@jobcache/owner-view';
import { homeOf } from './environment.js';
import type { Observer } from './observer.js';

const OBSERVER_RUNTIMES = ['claude', 'codex', 'grok', 'agy'];

/** A pane that could be the observer: named, with a verified session and a working directory. */
export type Candidate = LiveAgent & { name: string; cwd: string; session: NativeSession };

function isCandidate(agent: LiveAgent): agent is Candidate {
  const { name, cwd, session } = agent;
  return name !== null && isAbsolute(cwd ?? '') && OBSERVER_RUNTIMES.includes(session?.agent ?? '');
}

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

function holdsSession({ session }: Candidate, { identity }: Binding): boolean {
  return session.agent === identity.agent && session.kind === identity.kind && session.value === identity.value;
}

/** The registered session in the registered pane. A moved pane gets a new id, and keeps its terminal. */
export function hasIdentity(agent: Candidate, binding: Binding, { agents }: Roster): boolean {
  const sameTerminal = only(agents.filter(({ terminalId }) => terminalId === binding.terminal_id)) === agent;
  return holdsSession(agent, binding) && (agent.paneId === binding.identity.pane_id || sameTerminal);
}

export const keepsNameAndPlace = (agent: Candidate, binding: Binding): boolean =>
  agent.name === binding.name && agent.cwd === binding.cwd;

/** The exact registered observer, if it is live. */
export function findObserver(roster: Roster, binding: Binding | undefined): Candidate | undefined {
  if (!binding) return undefined;
  const candidates = roster.agents.filter(isCandidate);
  return only(candidates.filter((agent) => hasIdentity(agent, binding, roster) && keepsNameAndPlace(agent, binding)));
}

/** The fields of a binding that say where the agent is. */
export function placeOf(agent: Candidate, before: Binding | undefined): Pick<Binding, 'identity' | 'terminal_id'> {
  // The record wants the source named after the agent, which Herdr does not do for agy.
  const identity = {
    ...before?.identity,
    pane_id: agent.paneId,
    ...agent.session,
    source: `herdr:${agent.session.agent}`,
  };
  return { identity, terminal_id: agent.terminalId ?? undefined };
}

/** Keeps the binding on the observer's pane when that has moved. */
export function followMove({ store }: Observer, agent: Candidate, binding: Binding): void {
  if (agent.paneId === binding.identity.pane_id) return;
  store.write(() => {
    const stored = store.get('binding');
    if (!stored || !holdsSession(agent, stored)) return;
    store.merge('binding', {
      ...placeOf(agent, stored),
      launch_pane_id: stored.launch_pane_id ?? stored.identity.pane_id,
    });
  });
}

export interface Caller {
  agent: Candidate;
  /** Whether it has the identity in the binding. */
  registered: boolean;
}

/** Finds the calling pane in a fresh snapshot. */
export async function identifyCaller({ herdr, paneId }: Observer, binding: Binding | undefined): Promise<Caller> {
  if (!paneId)
    throw new Refusal('outside_herdr', 'Run this inside a Herdr pane: HERDR_ENV=1 and HERDR_PANE_ID are needed.');
  const roster = await herdr.roster();
  if (!roster) throw new Refusal('herdr_unavailable', 'Herdr gave no snapshot. Check that it is running, and retry.');

  const inPane = roster.agents.filter((agent) => agent.paneId === paneId);
  const agent = only(inPane.filter(({ name }) => name !== null));
  if (agent && isCandidate(agent)) return { agent, registered: !!binding && hasIdentity(agent, binding, roster) };

  // HERDR_PANE_ID keeps its old value when the pane moves.
  if (binding && inPane.length === 0 && [binding.identity.pane_id, binding.launch_pane_id].includes(paneId)) {
    const moved = only(roster.agents.filter(isCandidate).filter((other) => holdsSession(other, binding)));
    if (moved) return { agent: moved, registered: true };
  }
  throw new Refusal(
    'pane_unverified',
    `This pane must hold one named agent (${OBSERVER_RUNTIMES.join(', ')}) with a native session and a working directory.`,
  );
}

/** Foreman and worker contracts come before the observer's registration. */
export async function ownershipRefusalOf(
  { variables, paneId }: Observer,
  agent: Candidate,
  config: Pick<EnabledConfig, 'owner_root' | 'states'>,
): Promise<Refusal | undefined> {
  const context = variables.FOREMAN_CONTEXT_STATE;
  const owners = context ? [...config.states, context] : config.states;
  const panes = [agent.paneId, paneId ?? agent.paneId];
  const ownership = owners.every((owner) => isAbsolute(owner))
    ? await ownershipOf(panes, config.owner_root, owners, viewerOf(variables, homeOf(variables)))
    : 'unknown';
  if (ownership === 'unowned') return undefined;
  return ownership === 'owned'
    ? new Refusal('pane_owned', 'A foreman holds this pane for itself or a worker. Observe from another pane.')
    : new Refusal('ownership_unknown', "A foreman's supervision records cannot be read, so this pane may be owned.");
}

/** The live check: refuses any caller but the registered, enabled, unowned observer. It writes nothing. */
export async function verifyCaller(observer: Observer): Promise<{ agent: Candidate; binding: Binding }> {
  const binding = observer.store.get('binding');
  const config = observer.store.get('config');
  if (!binding || !config) throw new Refusal('observer_not_registered', 'No observer is registered. Run start first.');
  if (!config.enabled) throw new Refusal('observer_disabled', 'Observation is stopped. Run start to resume it.');
  const { agent, registered } = await identifyCaller(observer, binding);
  if (!registered || !keepsNameAndPlace(agent, binding)) {
    throw new Refusal(
      'not_the_observer',
      'Only the registered observer may do this, under its registered name and directory.',
    );
  }
  const refusal = await ownershipRefusalOf(observer, agent, config);
  if (refusal) throw refusal;
  return { agent, binding };
}

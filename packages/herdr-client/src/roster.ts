import * as v from 'valibot';

const MAX_TEXT_LENGTH = 4096;
const text = v.pipe(v.string(), v.nonEmpty(), v.maxLength(MAX_TEXT_LENGTH));

/** Herdr names a session's source after its agent, with one exception. */
const sourceOf = (agent: string): string => (agent === 'agy' ? 'herdr:antigravity_cli' : `herdr:${agent}`);

const session = v.pipe(
  v.object({ source: text, agent: text, kind: v.picklist(['id', 'path']), value: text }),
  v.check(({ source, agent }) => source === sourceOf(agent)),
  v.check(({ kind, value }) => (kind === 'id' ? /^[\w-]+$/ : /^\/[^\0]*$/).test(value)),
);

const optionalText = v.pipe(
  v.nullish(v.pipe(v.string(), v.maxLength(MAX_TEXT_LENGTH)), ''),
  v.transform((value) => value || null),
);

const agentRow = v.object({
  pane_id: text,
  agent_status: v.string(),
  terminal_id: optionalText,
  name: optionalText,
  cwd: optionalText,
  agent: optionalText,
  agent_session: v.optional(v.unknown()),
  state_change_seq: v.optional(v.unknown()),
});

export type NativeSession = v.InferOutput<typeof session>;
export type AgentStatus = 'idle' | 'working' | 'blocked' | 'unknown';

export interface LiveAgent {
  paneId: string;
  /** Stays the same when the pane is moved. */
  terminalId: string | null;
  name: string | null;
  cwd: string | null;
  provider: string | null;
  status: AgentStatus;
  /** Null when Herdr cannot say which native session the pane holds. */
  session: NativeSession | null;
  /** Differs between two snapshots if the status changed in between, even there and back. */
  changes: unknown;
}

export interface Roster {
  agents: LiveAgent[];
  malformedRows: number;
}

function statusOf(reported: string): AgentStatus {
  if (reported === 'idle' || reported === 'done') return 'idle';
  return reported === 'working' || reported === 'blocked' ? reported : 'unknown';
}

/** Each row stands alone, so that one bad row costs only itself. */
export function rosterOf(rows: unknown[]): Roster {
  const agents = rows.flatMap((raw): LiveAgent[] => {
    const { success, output: row } = v.safeParse(agentRow, raw);
    if (!success) return [];
    const native = v.safeParse(session, row.agent_session);
    return [
      {
        paneId: row.pane_id,
        terminalId: row.terminal_id,
        name: row.name,
        cwd: row.cwd,
        provider: row.agent,
        status: statusOf(row.agent_status),
        session: native.success && (row.agent ?? native.output.agent) === native.output.agent ? native.output : null,
        changes: row.state_change_seq,
      },
    ];
  });
  return { agents, malformedRows: rows.length - agents.length };
}

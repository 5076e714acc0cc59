import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { type MessageKind, violationOf } from './herdr-schema.js';

export interface AgentRow {
  pane_id: string;
  terminal_id: string;
  workspace_id: string;
  tab_id: string;
  focused: boolean;
  revision: number;
  agent_status: string;
  name?: string | null;
  cwd?: string;
  agent?: string;
  agent_session?: { source: string; agent: string; kind: string; value: string };
}

interface Request {
  id: string;
  method: string;
  params: Record<string, unknown>;
}

/** `drop` acts on a request and loses the reply; `hang` acts and never replies; anything else is an error code. */
type Fault = 'drop' | 'hang' | (string & {});

/** Speaks the part of Herdr's protocol that the observer uses, on a real Unix socket. */
export class HerdrStandIn {
  agents: AgentRow[] = [];
  /** Rows that break the schema on purpose, added to a snapshot after it has been checked. */
  malformedRows: unknown[] = [];
  readonly faults = new Map<string, Fault>();
  notificationReason = 'shown';
  readonly prompts: Record<string, unknown>[] = [];
  readonly notifications: Record<string, unknown>[] = [];
  /** Every message, in either direction, that Herdr's schema refused. */
  readonly violations: string[] = [];
  onRequest: ((method: string) => void) | undefined;

  private readonly sockets = new Set<Socket>();
  private readonly subscribers = new Map<Socket, { type: string; pane_id?: string }[]>();
  private readonly server = createServer((socket) => {
    this.sockets.add(socket);
    socket.on('close', () => {
      this.sockets.delete(socket);
      this.subscribers.delete(socket);
    });
    const lines = createInterface({ input: socket });
    lines.on('error', () => {});
    socket.on('error', () => {});
    lines.once('line', (line) => this.serve(socket, JSON.parse(line)));
  });

  constructor(readonly socketPath: string) {}

  get subscriptions(): number {
    return this.subscribers.size;
  }

  async listen(): Promise<void> {
    await once(this.server.listen(this.socketPath), 'listening');
  }

  async close(): Promise<void> {
    for (const socket of this.sockets) socket.destroy();
    await new Promise((closed) => this.server.close(closed));
  }

  setStatus(agent: AgentRow, agent_status: string): void {
    agent.agent_status = agent_status;
    const { pane_id, workspace_id } = agent;
    const event = 'pane.agent_status_changed';
    this.publish(event, 'subscription_event', { event, data: { pane_id, workspace_id, agent_status } }, pane_id);
  }

  add(agent: AgentRow): void {
    this.agents.push(agent);
    this.publish('pane.created', 'event', { event: 'pane_created', data: { type: 'pane_created', pane: agent } });
  }

  private publish(type: string, kind: MessageKind, message: object, paneId?: string): void {
    for (const [socket, subscriptions] of this.subscribers) {
      if (subscriptions.some((wanted) => wanted.type === type && wanted.pane_id === paneId))
        this.send(socket, kind, message);
    }
  }

  private check(kind: MessageKind, message: unknown): void {
    const violation = violationOf(kind, message);
    if (violation) this.violations.push(violation);
  }

  private send(socket: Socket, kind: MessageKind, message: object, sent: object = message): void {
    this.check(kind, message);
    socket.write(`${JSON.stringify(sent)}\n`);
  }

  private serve(socket: Socket, request: Request): void {
    const { id, method } = request;
    this.check('request', request);
    this.onRequest?.(method);
    const fault = this.faults.get(method);
    const result = fault && fault !== 'drop' && fault !== 'hang' ? fault : this.act(socket, request);
    if (fault === 'hang') return;
    if (fault === 'drop') return void socket.destroy();

    if (typeof result === 'string')
      this.send(socket, 'error_response', { id, error: { code: result, message: 'Herdr said no' } });
    else {
      const snapshot = method === 'session.snapshot' && this.snapshot([...this.agents, ...this.malformedRows]);
      this.send(socket, 'success_response', { id, result }, { id, result: snapshot || result });
    }
    if (!this.subscribers.has(socket)) socket.end();
  }

  private snapshot(agents: unknown[]): object {
    const snapshot = { version: '0.8.2', protocol: 20, workspaces: [], tabs: [], panes: [], layouts: [], agents };
    return { type: 'session_snapshot', snapshot };
  }

  /** The result, or an error code. */
  private act(socket: Socket, { method, params }: Request): object | string {
    if (method === 'session.snapshot') return this.snapshot(this.agents);
    if (method === 'events.subscribe') {
      this.subscribers.set(socket, params.subscriptions as { type: string }[]);
      return { type: 'subscription_started' };
    }
    if (method === 'notification.show') {
      this.notifications.push(params);
      return { type: 'notification_show', shown: this.notificationReason === 'shown', reason: this.notificationReason };
    }
    if (method !== 'agent.prompt') return 'invalid_request';
    const agent = this.agents.find(({ name }) => name === params.target);
    if (!agent) return 'agent_not_found';
    this.prompts.push(params);
    return { type: 'agent_prompted', agent };
  }
}

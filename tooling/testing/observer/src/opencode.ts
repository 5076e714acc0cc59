import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { SECRET } from './rows.js';

const TABLES = `
PRAGMA journal_mode = WAL;
CREATE TABLE session (id TEXT PRIMARY KEY, parent_id TEXT, directory TEXT, time_created INTEGER);
CREATE TABLE message (id TEXT PRIMARY KEY, session_id TEXT, time_created INTEGER, time_updated INTEGER, data TEXT);
CREATE TABLE part (id TEXT PRIMARY KEY, message_id TEXT, session_id TEXT, data TEXT);
CREATE INDEX messages_by_session ON message (session_id, time_created, id);
CREATE INDEX parts_by_message ON part (message_id, id);
CREATE INDEX parts_by_session ON part (session_id);`;

/** A step with 100 input and 1,000 cache-read tokens. */
export const openCodeStep = (output: number, more: object = {}): object => ({
  type: 'step-finish',
  tokens: { input: 100, output, reasoning: 0, cache: { read: 1000, write: 0 }, ...more },
});

export const openCodeTool = (callID: string, status: string): object => ({
  type: 'tool',
  callID,
  tool: 'bash',
  state: { status, input: { command: SECRET }, output: SECRET },
});

/** An invented OpenCode database, which stays open as it does while OpenCode runs. */
export class OpenCodeLog {
  readonly db: Database.Database;

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.db = new Database(path).exec(TABLES);
  }

  session(id: string, at: number, parent: string | null = null): void {
    this.db.prepare("INSERT INTO session VALUES (?, ?, '/work/orchard', ?)").run(id, parent, at * 1000);
  }

  /** Writes an assistant's message and its parts, over any with the same ids. */
  message(session: string, id: string, at: number, parts: object[], more: object = {}): void {
    const time = { created: at * 1000, completed: at * 1000 };
    const data = JSON.stringify({ role: 'assistant', modelID: 'gpt-5.4', providerID: 'openai', time, ...more });
    this.db.prepare('REPLACE INTO message VALUES (?, ?, ?, ?, ?)').run(id, session, at * 1000, at * 1000, data);
    for (const [index, part] of parts.entries()) {
      this.db.prepare('REPLACE INTO part VALUES (?, ?, ?, ?)').run(`${id}-${index}`, id, session, JSON.stringify(part));
    }
  }
}

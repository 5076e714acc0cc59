// Invented Codex and OpenCode logs. As in real ones, most bytes are reasoning and the source code that tools printed.
import { join } from 'node:path';
import { seededRandom } from '@jobcache/cache-kit';
import { codexCount, codexRow, EPOCH, jsonLines, OpenCodeLog, openCodeStep, writeFile } from '@jobcache/observer-kit';

const SEED = 7;
const POOL_LENGTH = 400_000;
const WORDS = ['crate', 'pallet', 'route', 'depot', 'ledger', 'Parcel', 'weigh', 'label', 'queue', 'Zone'];
const LIMITS = { limit_id: 'codex', primary: { used_percent: 3, window_minutes: 300, resets_at: EPOCH } };

/** One response, which reasons and then calls a tool. */
interface Step {
  id: string;
  at: number;
  output: number;
  reasoning: string;
  command: string;
  printed: string;
  failed: boolean;
}

/** Hands `write` sessions until it has written so many megabytes, and returns their output tokens. */
function inventSessions(megabytes: number, write: (id: string, steps: Step[]) => number): number {
  const random = seededRandom(SEED);
  const between = (low: number, high: number): number => Math.round(low * (high / low) ** random());
  const word = (): string => WORDS[Math.floor(random() * WORDS.length)] ?? '';
  let code = '';
  while (code.length < POOL_LENGTH) code += `    ${word()}_${word()} = ${word()}("${word()}", ${between(1, 999)})\n`;
  const cut = (low: number, high: number): string => {
    const start = Math.floor(random() * (POOL_LENGTH - high));
    return code.slice(start, start + between(low, high));
  };

  let [bytes, output, at] = [0, 0, EPOCH];
  for (let session = 0; bytes < megabytes * 1e6; session++) {
    const steps = Array.from({ length: between(10, 400) }, (_, index) => ({
      id: `${session}-${index}`,
      at: at + index,
      output: between(40, 2_000),
      reasoning: cut(600, 4_000),
      command: cut(30, 600),
      printed: cut(150, 24_000),
      failed: random() < 0.06,
    }));
    bytes += write(`5e1f0000-0000-7000-8000-${String(session).padStart(12, '0')}`, steps);
    at += steps.length;
    for (const step of steps) output += step.output;
  }
  return output;
}

function makeCodexLogs(home: string, megabytes: number): number {
  return inventSessions(megabytes, (thread, steps) => {
    const began = steps[0]?.at ?? EPOCH;
    let spent = 0;
    const rows = steps.flatMap(({ id: call_id, at, output, reasoning, command, printed, failed }, index) => {
      spent += output;
      return [
        codexRow(at, 'response_item', { type: 'reasoning', encrypted_content: btoa(reasoning) }),
        codexRow(at, 'response_item', { type: 'function_call', name: 'exec_command', arguments: command, call_id }),
        codexCount(at, [9_000 * (index + 1), 8_000 * (index + 1), spent], [9_000, 8_000, output], LIMITS),
        codexRow(at, 'response_item', {
          type: 'function_call_output',
          call_id,
          output: `Process exited with code ${Number(failed)}\nOutput:\n${printed}`,
        }),
      ];
    });
    const text = jsonLines([
      codexRow(began, 'session_meta', { id: thread, cwd: '/work/orchard' }),
      codexRow(began, 'turn_context', { turn_id: thread, model: 'gpt-5.4' }),
      ...rows,
    ]);
    writeFile(join(home, '.codex/sessions/2026/09/14', `rollout-2026-09-14T08-00-00-${thread}.jsonl`), text);
    return text.length;
  });
}

function makeOpenCodeLogs(home: string, megabytes: number): number {
  const log = new OpenCodeLog(join(home, '.local/share/opencode/opencode.db'));
  const write = (session: string, steps: Step[]): number => {
    log.session(session, steps[0]?.at ?? EPOCH);
    let bytes = 0;
    for (const { id, at, output, reasoning, command, printed, failed } of steps) {
      const state = { status: failed ? 'error' : 'completed', input: { command }, output: printed };
      const parts = [
        { type: 'step-start' },
        { type: 'reasoning', text: reasoning },
        { type: 'tool', callID: id, tool: 'bash', state },
        openCodeStep(output),
      ];
      log.message(session, id, at, parts, { ...openCodeStep(output), type: undefined });
      bytes += JSON.stringify(parts).length;
    }
    return bytes;
  };
  const output = inventSessions(megabytes, log.db.transaction(write));
  log.db.close();
  return output;
}

/** Each writes so many megabytes of logs under a home, and returns their output tokens. */
export const OTHER_RUNTIMES = { codex: makeCodexLogs, opencode: makeOpenCodeLogs };

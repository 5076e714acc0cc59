import { join } from 'node:path';
import type { Places } from '../runtime.js';

/** Where the other runtimes that Herdr knows keep their logs. Anything there is spend that no total holds. */
export function unreadRootsOf({ home, dataHome, named }: Places): Record<string, string[]> {
  return {
    gemini: (named('GEMINI_CLI_HOME') ?? [home]).map((root) => join(root, '.gemini', 'tmp')),
    amp: [join(dataHome, 'amp', 'threads')],
    cline: [join(home, '.cline', 'data')],
    copilot: [join(home, '.copilot', 'session-state')],
    cursor: [join(home, '.cursor', 'chats')],
    droid: [join(home, '.factory', 'sessions')],
    hermes: [join(home, '.hermes', 'sessions')],
    kilo: [join(dataHome, 'kilo')],
    kimi: ['.kimi', '.kimi-code'].map((root) => join(home, root, 'sessions')),
    kiro: [join(home, '.kiro', 'sessions')],
    omp: [join(home, '.omp', 'agent', 'sessions')],
    qwen: [join(home, '.qwen', 'projects')],
  };
}

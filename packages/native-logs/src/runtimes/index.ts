import type { Runtime, RuntimeLogs } from '../runtime.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { grok } from './grok.js';
import { opencode } from './opencode.js';
import { pi } from './pi.js';

export const LOGS: Record<Runtime, RuntimeLogs> = { claude, codex, grok, pi, opencode };

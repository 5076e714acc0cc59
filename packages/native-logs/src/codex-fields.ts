import type { Figures, RateLimit } from './facts.js';
import { figureOf, isRow, parseRow, type Row, rowOf, textOf } from './values.js';

const COMPONENTS = [
  'input_tokens',
  'cached_input_tokens',
  'cache_write_input_tokens',
  'output_tokens',
  'reasoning_output_tokens',
];
const EXIT_LINE = /^(?:Exit code:|Process exited with code) (-?\d+)\r?$/m;
const OUTPUT_LINE = /^Output:/m;

/** A usage object's components. `total_tokens` is left out: it also carries estimates that nobody paid for. */
export const componentsOf = (usage: Row): number[] => COMPONENTS.map((name) => figureOf(usage[name]));

/** Codex counts cache reads and writes inside its input, and reasoning inside its output. */
export function figuresOf([input = 0, cached = 0, written = 0, output = 0]: number[]): Figures {
  return [Math.max(input - cached - written, 0), output, cached, written];
}

/** There is no error flag, only an exit code in the output's metadata or header. What the tool printed is no header. */
export function isFailure(output: unknown): boolean {
  const text = textOf(Array.isArray(output) ? rowOf(output[0]).text : output) ?? '';
  const code = text.startsWith('{')
    ? rowOf(parseRow(text)?.metadata).exit_code
    : Number(EXIT_LINE.exec(text.slice(0, Math.max(text.search(OUTPUT_LINE), 0)))?.[1] ?? 0);
  return typeof code === 'number' && code !== 0;
}

function gaugeOf(value: unknown): number | null {
  return typeof value === 'number' && value >= 0 && value <= Number.MAX_SAFE_INTEGER ? value : null;
}

export function windowsOf(limits: Row, at: number): RateLimit['windows'] {
  return [limits.primary, limits.secondary].filter(isRow).flatMap((window) => {
    const used_percent = gaugeOf(window.used_percent);
    const resetsIn = gaugeOf(window.resets_in_seconds);
    const resets_at = gaugeOf(window.resets_at) ?? (resetsIn === null ? null : Math.floor(at + resetsIn));
    return used_percent === null ? [] : [{ used_percent, window_minutes: gaugeOf(window.window_minutes), resets_at }];
  });
}

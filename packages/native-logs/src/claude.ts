import { isAscii } from 'node:buffer';
import type { Figures, Reading } from './facts.js';
import { keyOf, SCOPE } from './keys.js';
import { byteSizeOf, figureOf, isRow, labelOf, parseRow, type Row, rowOf, textOf } from './values.js';

/**
 * Every row that holds spend has one of these in it. Each is short and starts with a rare byte, which keeps
 * Buffer.indexOf on memchr: searching for `"assistant"` took twice as long as all five.
 */
export const CLAUDE_SPEND_MARKS: readonly Buffer[] = ['_tokens', '_use"', '_error"', '_bounda', 'ApiErro'].map((mark) =>
  Buffer.from(mark),
);

const USER = Buffer.from('"user"');
const ESCAPE = Buffer.from('\\u');
const SYNTHETIC_MODEL = '<synthetic>';
const TEXT_KEY_LENGTH = 64;

const blocksOf = (message: Row): Row[] => (Array.isArray(message.content) ? message.content.filter(isRow) : []);
const rowIdOf = (row: Row): string => textOf(row.uuid) ?? textOf(row.timestamp) ?? '';

function figuresOf(usage: Row, { sink }: Reading): Figures | undefined {
  const figures: Figures = [
    figureOf(usage.input_tokens),
    figureOf(usage.output_tokens),
    figureOf(usage.cache_read_input_tokens),
    figureOf(usage.cache_creation_input_tokens),
  ];
  if (!figures.includes(NaN)) return figures;
  sink.gap('malformed_native_log_record');
  return undefined;
}

/**
 * Side questions replay a response under a new requestId, so that is no part of the key. Gateways send none and may
 * reuse one message id; there the input figures, fixed within a response, tell responses apart.
 */
function responseKeyOf(row: Row, id: string | undefined, figures: Figures | undefined): number {
  const key = keyOf(SCOPE.response, id ?? textOf(row.requestId) ?? rowIdOf(row));
  return row.requestId || !figures ? key : keyOf(key, `${figures[0]} ${figures[2]} ${figures[3]}`);
}

/** Advisor iterations are the only ones that the top figures leave out. They add tokens, and no response. */
function readAdvisors(iterations: unknown[], response: number, reading: Reading): void {
  const advisors = iterations.map(rowOf).filter((iteration) => iteration.type === 'advisor_message');
  for (const [index, advisor] of advisors.entries()) {
    const figures = figuresOf(advisor, reading);
    const key = keyOf(response, `advisor ${index}`);
    const model = labelOf(advisor.model);
    if (figures)
      reading.sink.fact({ key, counter: 'responses', amount: 0, figures, grows: true, model }, reading.place);
  }
}

function readAssistant(row: Row, reading: Reading): void {
  const { context, place, sink, activity } = reading;
  const message = rowOf(row.message);
  if (row.isApiErrorMessage === true) {
    sink.fact({ key: keyOf(SCOPE.apiError, rowIdOf(row)), counter: 'api_errors', amount: 1 }, place);
  }
  if (message.model === SYNTHETIC_MODEL) return;
  context.model = labelOf(message.model) ?? labelOf(row.requestedModel) ?? context.model;
  context.effort = labelOf(row.effort) ?? labelOf(row.perTurnEffort) ?? context.effort;

  const { usage } = message;
  const id = textOf(message.id);
  const figures = isRow(usage) ? figuresOf(usage, reading) : undefined;
  const response = responseKeyOf(row, id, figures);
  if (figures) sink.fact({ key: response, counter: 'responses', amount: 1, figures, grows: true, id }, place);
  if (isRow(usage) && Array.isArray(usage.iterations)) readAdvisors(usage.iterations, response, reading);

  for (const block of blocksOf(message)) {
    if (block.type === 'tool_use') {
      const callId = textOf(block.id) ?? rowIdOf(row);
      const key = keyOf(SCOPE.toolCall, callId);
      sink.fact({ key, counter: 'tool_calls', amount: 1, id: callId, tool: [block.name, block.input] }, place);
    } else if (activity && block.type === 'text' && typeof block.text === 'string') {
      const key = keyOf(response, `text ${block.text.length} ${block.text.slice(0, TEXT_KEY_LENGTH)}`);
      sink.fact({ key, counter: 'assistant_bytes', amount: byteSizeOf(block.text) }, place);
    }
  }
}

/**
 * Tool results are most of a log, and decoding their UTF-8 took a third of its reading. Only their size is wanted,
 * so a `user` row that is not ASCII is parsed with one character for each byte. An escape would spoil that count.
 */
export function undecodedUserRowOf(line: Buffer, sizesMatter: boolean): Row | undefined {
  if (isAscii(line) || !line.includes(USER) || (sizesMatter && line.includes(ESCAPE))) return undefined;
  const row = parseRow(line.toString('latin1'));
  return row?.type === 'user' ? row : undefined;
}

function readToolResults(row: Row, { place, sink, activity }: Reading, encoding: BufferEncoding): void {
  for (const block of blocksOf(rowOf(row.message))) {
    if (block.type !== 'tool_result') continue;
    const id = textOf(block.tool_use_id) ?? rowIdOf(row);
    if (block.is_error === true)
      sink.fact({ key: keyOf(SCOPE.toolError, id), counter: 'tool_errors', amount: 1 }, place);
    if (!activity) continue;
    sink.fact(
      { key: keyOf(SCOPE.toolOutput, id), counter: 'tool_output_bytes', amount: byteSizeOf(block.content, encoding) },
      place,
    );
  }
}

/** Only top-level fields decide: progress rows and tool results repeat usage, and can imitate anything. */
export function readClaudeRow(row: Row, reading: Reading, encoding: BufferEncoding): void {
  reading.place.copied = Boolean(row.forkedFrom);
  if (row.type === 'assistant') readAssistant(row, reading);
  else if (row.type === 'user') readToolResults(row, reading, encoding);
  else if (row.type === 'system' && row.subtype === 'compact_boundary') {
    reading.sink.fact({ key: keyOf(SCOPE.compaction, rowIdOf(row)), counter: 'compactions', amount: 1 }, reading.place);
  }
}

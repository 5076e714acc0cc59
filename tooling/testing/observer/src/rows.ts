// Invented log rows. Every text in them holds SECRET, so that a test can search for a leak.

export const SECRET = 'quince-marmalade';

export const iso = (at: number): string => new Date(at * 1000).toISOString();
export const jsonLines = (rows: unknown[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

export interface ClaudeResponse {
  id: string;
  output: number;
  model?: string;
  /** The id of a tool call that it makes. */
  call?: string;
}

/** One row of a response with 10 input, 200 cache-read and 30 cache-write tokens. */
export function claudeResponse(at: number, { id, output, model = 'claude-sonnet-4-6', call }: ClaudeResponse): object {
  const block = call
    ? { type: 'tool_use', id: call, name: 'Bash', input: { command: SECRET } }
    : { type: 'text', text: SECRET };
  const usage = {
    input_tokens: 10,
    cache_read_input_tokens: 200,
    cache_creation_input_tokens: 30,
    output_tokens: output,
  };
  return {
    type: 'assistant',
    timestamp: iso(at),
    requestId: `req-${id}`,
    message: { id, model, content: [block], usage },
  };
}

export function claudeToolResult(at: number, call: string, is_error: boolean = false): object {
  const content = [{ type: 'tool_result', tool_use_id: call, content: SECRET, is_error }];
  return { type: 'user', timestamp: iso(at), message: { role: 'user', content } };
}

export function codexRow(at: number, type: string, payload: object): object {
  return { timestamp: iso(at), type, payload };
}

type CodexUsage = [input: number, cached: number, output: number];

export function codexCount(at: number, total: CodexUsage, last?: CodexUsage, rate_limits?: object): object {
  const usageOf = ([input_tokens, cached_input_tokens, output_tokens]: CodexUsage): object => ({
    input_tokens,
    cached_input_tokens,
    output_tokens,
  });
  const info = { total_token_usage: usageOf(total), last_token_usage: last && usageOf(last) };
  return codexRow(at, 'event_msg', { type: 'token_count', info, rate_limits });
}

export function grokRow(at: number, sessionUpdate: string, fields: object): object {
  return { timestamp: at, method: 'session/update', params: { update: { sessionUpdate, text: SECRET, ...fields } } };
}

/** A prompt of two requests, with 1,000 input tokens of which 600 were cached. */
export function grokTurn(at: number, prompt_id: string, outputTokens: number, more: object = {}): object {
  const usage = { inputTokens: 1000, cachedReadTokens: 600, outputTokens, modelCalls: 2 };
  return grokRow(at, 'turn_completed', { prompt_id, usage: { ...usage, modelUsage: { 'grok-4.5': usage }, ...more } });
}

/** A response with 10 input and 200 cache-read tokens. */
export function piResponse(at: number, id: string | undefined, output: number, more: object = {}): object {
  const usage = { input: 10, output, cacheRead: 200, cacheWrite: 0, totalTokens: 210 + output };
  const content = [{ type: 'text', text: SECRET }];
  const message = { role: 'assistant', provider: 'anthropic', model: 'claude-haiku-4-5', content, usage, ...more };
  return { type: 'message', id, timestamp: iso(at), message };
}

import { connect, type Socket } from 'node:net';

const MAX_LINE_BYTES = 8 * 2 ** 20;
const NEWLINE = 0x0a;

export interface Listener {
  message(message: unknown): void;
  /** Called once. `connected` is false when the request certainly never left. */
  closed(connected: boolean): void;
}

/** Herdr takes one JSON line on each connection, and answers with one or more. */
export function openConnection(path: string, request: object, listener: Listener): Socket {
  const socket = connect({ path });
  let connected = false;
  let pending: Buffer = Buffer.alloc(0);

  socket.on('connect', () => {
    connected = true;
    socket.write(`${JSON.stringify(request)}\n`);
  });
  socket.on('data', (chunk: Buffer) => {
    pending = Buffer.concat([pending, chunk]);
    for (let end = pending.indexOf(NEWLINE); end >= 0 && !socket.destroyed; end = pending.indexOf(NEWLINE)) {
      const line = pending.subarray(0, end);
      pending = pending.subarray(end + 1);
      listener.message(parse(line));
    }
    if (pending.length > MAX_LINE_BYTES) socket.destroy();
  });
  // Every error is followed by a close, which is all that callers need to know.
  socket.on('error', () => {});
  socket.on('close', () => listener.closed(connected));
  return socket;
}

function parse(line: Buffer): unknown {
  try {
    return JSON.parse(line.toString());
  } catch {
    return undefined;
  }
}

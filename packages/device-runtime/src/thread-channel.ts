import type { MessagePort } from 'node:worker_threads';
import type { ChannelOptions } from 'birpc';

/** With no bound the two threads would take turns, each idle while the other works through a whole group. */
const MAX_MESSAGES = 32;

interface Port extends Pick<MessagePort, 'postMessage'> {
  on(event: 'message', listener: (messages: unknown[]) => void): unknown;
}

/** Carries calls between threads. Those of one turn of the event loop go together, and wake the other thread once. */
export function channelOver(port: Port): ChannelOptions {
  const waiting: unknown[] = [];
  const flush = (): void => {
    if (waiting.length > 0) port.postMessage(waiting.splice(0));
  };
  return {
    post(message) {
      if (waiting.push(message) === 1) setImmediate(flush);
      if (waiting.length === MAX_MESSAGES) flush();
    },
    on(receive) {
      port.on('message', (messages) => {
        for (const message of messages) receive(message);
      });
    },
  };
}

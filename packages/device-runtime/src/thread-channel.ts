import type { MessagePort } from 'node:worker_threads';
import type { ChannelOptions } from 'birpc';

const MAX_MESSAGES = 32;

/** Carries calls between threads. Those of one turn of the event loop go together, and wake the other thread once. */
export function channelOver(port: Pick<MessagePort, 'postMessage'> & NodeJS.EventEmitter): ChannelOptions {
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
      port.on('message', (messages: unknown[]) => {
        for (const message of messages) receive(message);
      });
    },
  };
}

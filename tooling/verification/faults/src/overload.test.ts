import { expect, it } from 'vitest';
import { suiteEngine } from '../test/engine.js';
import { flood, MEMORY_LIMIT_MB } from './overload.js';

it.for(['ordinary bodies', 'chunked bodies'])(
  'sheds ten times its load, within its memory: %s',
  async (name, { skip }) => {
    skip(process.platform !== 'linux', "a process's peak memory is read from /proc");
    const { served, shed, peakMb } = await flood(suiteEngine(skip), name, 1);
    expect(served).toBeGreaterThan(0);
    expect(shed).toBeGreaterThan(0);
    expect(peakMb).toBeLessThan(MEMORY_LIMIT_MB);
  },
);

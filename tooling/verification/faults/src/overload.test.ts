import { expect, it } from 'vitest';
import { suiteEngine } from '../test/engine.js';
import { flood, MEMORY_LIMIT_MB } from './overload.js';
import { floodReads } from './read-flood.js';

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

it('gives many readers at once the whole reply, within its memory', async ({ skip }) => {
  skip(process.platform !== 'linux', "a process's peak memory is read from /proc");
  const { served, peakMb } = await floodReads(suiteEngine(skip), { path: '/v1/changes?limit=1000', readers: 30 });
  expect(served).toBeGreaterThan(0);
  expect(peakMb).toBeLessThan(MEMORY_LIMIT_MB);
});

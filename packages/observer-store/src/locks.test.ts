import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openStore } from '../test/scratch.js';
import { isLocked, tryLock } from './index.js';

it('lets one holder have a lock, and probes without creating it', () => {
  const { root } = openStore();
  expect(isLocked(root, 'service')).toBe(false);
  expect(readdirSync(root)).toEqual(['observer.sqlite3']);
  const lock = tryLock(root, 'service');
  expect([isLocked(root, 'service'), tryLock(root, 'service')]).toEqual([true, undefined]);
  lock?.release();
  expect(isLocked(root, 'service')).toBe(false);
});

it.skipIf(spawnSync('flock', ['--version']).error)('excludes another program that uses flock(2)', () => {
  const { root } = openStore();
  const other = () => spawnSync('flock', ['-n', join(root, 'service.lock'), 'true']).status;
  const lock = tryLock(root, 'service');
  expect(other()).toBe(1);
  lock?.release();
  expect(other()).toBe(0);
});

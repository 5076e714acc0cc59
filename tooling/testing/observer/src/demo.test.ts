import { spawn } from 'node:child_process';
import { repositoryPath } from '@jobcache/test-kit/shared';
import { expect, it } from 'vitest';
import { outcomeOf } from './index.js';

it('takes a fleet through a stall, a wake and a report', async () => {
  const demo = spawn(process.execPath, ['--import=tsx', 'tooling/testing/observer/src/demo.ts'], {
    cwd: repositoryPath(),
  });
  expect(await outcomeOf(demo)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Herdr types into "observer".*coordinator_only_activity_check.*# Stall/s),
  });
});

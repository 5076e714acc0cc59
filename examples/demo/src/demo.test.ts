import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { repositoryPath } from '@jobcache/test-kit/shared';
import { expect, it } from 'vitest';

it('shows a new ad, a confirmation, a conflict, its verification and the trust scores, in a screenful', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['--import', 'tsx', 'examples/demo/src/main.ts'], {
    cwd: repositoryPath(),
  });
  expect(stdout).toMatch(/new .*82,000\n +confirmed .*82,000\n +conflict .*150,000\n +verified .*82,000\n/);
  expect(stdout).toMatch(/honest-2 +0\.510.*\n +liar +0\.33\d/);
  expect(stdout).toMatch(/backlog 1\n.*backlog 1\n.*applied 1 .*\n.*"Koch EFZ" at \S+815,.*\n.*"Dream job".*jobcache/);
  expect(stdout.split('\n').length).toBeLessThanOrEqual(40);
});

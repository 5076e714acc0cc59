import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// No test, nor any process it starts, may find the developer's own logs, stores or tokens.
const home: string = mkdtempSync(join(tmpdir(), 'home-'));
process.env.HOME = home;
for (const name of Object.keys(process.env)) {
  if (/^(XDG_|HERDR_|CLAUDE_|CODEX_|CLOUDFLARE_|AWS_|JOBCACHE_(?!TEST_))/.test(name)) delete process.env[name];
}
afterAll(() => rmSync(home, { recursive: true, force: true }));

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { repositoryPath } from '@jobcache/test-kit/shared';
import ts from 'typescript';
import { afterAll, expect, it } from 'vitest';

/** What the types must refuse. A line that compiles after all fails the test. */
const MISTAKES = `
import type { Database } from '@jobcache/database';
import { resolvePayload } from '@jobcache/payload-vocabulary';
import { searchAds } from '@jobcache/reads';
import type { AdView, ReadClient } from '@jobcache/reads/client';
declare const [client, database, ad]: [ReadClient, Database, AdView];
client.searchAds({ workplace: 'hybrid,remote', employment_type: ['full_time'], status: 'any', pay_period: 'month' });
resolvePayload({ role: ad.payload, ad });
// @ts-expect-error
client.searchAds({ workplace: 'remot' });
// @ts-expect-error
client.searchAds({ workplace: 'hybrid,remot' });
// @ts-expect-error
client.exportAds({ format: 'xls' });
// @ts-expect-error
searchAds(database, { pay_period: 'annual' });
// @ts-expect-error
resolvePayload({ ad: ad.cells });
`;

const root = mkdtempSync(join(tmpdir(), 'examples-'));
afterAll(() => rmSync(root, { recursive: true }));
mkdirSync(join(root, 'node_modules/@jobcache'), { recursive: true });
for (const name of readdirSync(repositoryPath('packages')))
  symlinkSync(repositoryPath('packages', name), join(root, 'node_modules/@jobcache', name));

const pages = execFileSync('git', ['ls-files', '*.md'], { cwd: repositoryPath(), encoding: 'utf8' }).trim().split('\n');
const examples = pages
  .flatMap((page) =>
    [...readFileSync(repositoryPath(page), 'utf8').matchAll(/^ *```(ts|js)\n(.*?)```/gms)].map(
      ([, kind, code], index) => ({ name: `${page}, example ${index + 1}`, kind, code }),
    ),
  )
  .concat({ name: 'the list of mistakes', kind: 'ts', code: MISTAKES })
  .map((example, index) => ({ ...example, file: join(root, `${index}.m${example.kind}`) }));
for (const { file, code } of examples) writeFileSync(file, code);

const { options } = ts.convertCompilerOptionsFromJson(
  {
    ...JSON.parse(readFileSync(repositoryPath('tooling/repo/config/tsconfig.base.json'), 'utf8')).compilerOptions,
    customConditions: ['@jobcache/source'],
    typeRoots: [repositoryPath('node_modules/@types')],
    allowJs: true,
    checkJs: true,
    noEmit: true,
  },
  root,
);
const program = ts.createProgram(
  examples.map(({ file }) => file),
  options,
);

it.each(examples)('$name compiles under strict tsc, with exported names only', ({ file, code }) => {
  const source = program.getSourceFile(file);
  const faults = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
  expect(faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([]);
  expect(code).not.toMatch(/from '[^']*\/internal'/);
});

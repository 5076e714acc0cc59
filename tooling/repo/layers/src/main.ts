import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryPath } from '@jobcache/test-kit/shared';
import ts from 'typescript';
import { checkLayers, type Workspace } from './layers.js';

function readWorkspace(folder: string): Workspace {
  const manifest = JSON.parse(readFileSync(repositoryPath(folder, 'package.json'), 'utf8'));
  // A script that only the build runs is no part of the package.
  const paths = readdirSync(repositoryPath(folder, 'src'), { recursive: true, encoding: 'utf8' }).filter(
    (path) => /(?<!\.test)\.tsx?$/.test(path) && !manifest.scripts.build.includes(`tsx src/${path}`),
  );
  const files = paths.map((path) => {
    const text = readFileSync(repositoryPath(folder, 'src', path), 'utf8');
    return [
      join(folder, 'src', path),
      { text, imports: ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName) },
    ];
  });
  // An app may bundle what it imports, and then declares it for development only. The test kit is no import of any source.
  const declared = Object.keys({
    ...manifest.dependencies,
    ...(folder.startsWith('apps') && manifest.devDependencies),
  });
  return {
    name: manifest.name.split('/')[1],
    declared: declared.filter((name) => !name.endsWith('-kit')),
    files: Object.fromEntries(files),
  };
}

const folders = ['packages', 'apps']
  .flatMap((parent) => readdirSync(repositoryPath(parent)).map((name) => join(parent, name)))
  .filter((folder) => existsSync(repositoryPath(folder, 'package.json')));
const faults = checkLayers([...folders, 'migrations'].map(readWorkspace));
console.log(
  faults.join('\n') ||
    `The imports of ${folders.length + 1} packages follow the layers, and each writes only its own tables.`,
);
if (faults.length > 0) process.exitCode = 1;

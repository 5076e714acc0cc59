import { repositoryPath } from '@jobcache/test-kit/shared';
import { packAll } from './packages.js';

for (const { tarball } of await packAll(repositoryPath('packs'))) console.log(tarball);

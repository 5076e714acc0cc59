import { sharedPath } from '@jobcache/test-kit/shared';
import { readListings } from './index.js';

const named = process.argv.slice(2);
const saved = ['swiss', 'simplify'].map((name) => sharedPath('data/job-sources/listings', `${name}.jsonl`));

for (const file of named.length > 0 ? named : saved) {
  for (const observation of readListings(file)) console.log(JSON.stringify(observation));
}

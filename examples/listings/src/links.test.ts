import { importObservation, testDatabase } from '@jobcache/cache-kit';
import { parseRoleId } from '@jobcache/identity';
import { reduceRoles } from '@jobcache/indexer/internal';
import { hasShared, sharedPath } from '@jobcache/test-kit/shared';
import { describe, expect, it } from 'vitest';
import labelled from '../fixtures/same-jobs.json' with { type: 'json' };
import { readListings } from './index.js';

const short = (roleId: string) => parseRoleId(roleId)?.slice(0, 12);

describe.skipIf(!hasShared())('the links between real listings', () => {
  it.for(['swiss', 'simplify'] as const)('are the model-labelled ones in %s', async (name, { onTestFinished }) => {
    const { database, close } = await testDatabase();
    onTestFinished(close);
    const observations = readListings(sharedPath('data/job-sources/listings', `${name}.jsonl`));
    const results = await Promise.all(observations.map((each, at) => importObservation(database, at + 1, each)));
    const roleIds = results.flatMap((result) => (result.status === 'accepted' ? result.role_id : []));
    await database.transaction((tx) => reduceRoles(tx, roleIds, database.now()));

    const roles = await database.kysely
      .selectFrom('role_matches')
      .select(['role_id', 'group_id'])
      .where('group_id', '>', '')
      .execute();
    const links = roles.flatMap((a) =>
      roles
        .filter((b) => a.group_id === b.group_id && a.role_id < b.role_id)
        .map((b) => `${short(a.role_id)} ${short(b.role_id)}`),
    );
    expect(links.sort()).toEqual(labelled[name]);
  });
});

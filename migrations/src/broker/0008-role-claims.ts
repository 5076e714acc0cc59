import type { Migration } from '../migration.js';

export const roleClaims: Migration = {
  name: 'role claims',
  statements: ({ key }) => [
    `create table if not exists role_claims (
      claim_key ${key} not null,
      role_id ${key} not null,
      primary key (claim_key, role_id)
    )`,
    'create index if not exists role_claims_by_role on role_claims (role_id)',
  ],
};

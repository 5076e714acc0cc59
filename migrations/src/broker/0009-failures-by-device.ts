import { addColumns, type Migration } from '../migration.js';

export const failuresByDevice: Migration = {
  name: 'failures by device',
  statements: (ddl) => [
    ...addColumns(ddl, 'tasks', [`error_by ${ddl.key}`]),
    'create index if not exists failures_by_device on tasks (error_by) where last_error is not null',
  ],
};

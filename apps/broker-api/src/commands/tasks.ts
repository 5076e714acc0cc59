import { wholeNumber } from '@jobcache/command-line';
import type { Task } from '@jobcache/observation-schema';
import { type Command, Option } from 'commander';
import { print, withDatabase } from './action.js';

const TASK_COLUMNS = ['task_id', 'kind', 'state', 'due_at', 'attempts', 'url', 'last_error'];

const tasks = (): Promise<typeof import('@jobcache/tasks')> => import('@jobcache/tasks');

interface AddOptions {
  adapter: string;
  adapterVersion: string;
  language?: string;
  source?: string;
  device?: string;
}

export function addTaskCommands(program: Command): void {
  const task = program.command('task').alias('tasks').description('queue, list and retry tasks');
  task
    .command('add <urls...>')
    .description('have these URLs observed now')
    .option('--adapter <name>', 'the adapter that reads them', 'job-page')
    .option('--adapter-version <version>', "the adapter's version", '1')
    .option('--language <tag>', "the ads' language, if known")
    .option('--source <source_id>', 'the source that they belong to')
    .option('--device <device_id>', 'hold them for this device, to replay Observations')
    .action((urls: string[], { adapter: name, adapterVersion: version, language, source, device }: AddOptions) =>
      withDatabase(async (database) => {
        const request = { urls, adapter: { name, version }, language, source_id: source, device_id: device };
        await print(task, await (await tasks()).enqueueTasks(database, request), TASK_COLUMNS);
      }),
    );
  task
    .command('list')
    .description('list tasks, by id')
    .addOption(new Option('--state <state>', 'only these').choices(['queued', 'leased', 'done', 'parked']))
    .option('--limit <number>', 'at most this many', wholeNumber(), 100)
    .option('--after <task_id>', 'go on after this task')
    .action((filter: { state?: Task['state']; limit: number; after?: string }) =>
      withDatabase(async (database) => print(task, await (await tasks()).listTasks(database, filter), TASK_COLUMNS)),
    );
  task
    .command('retry [task_ids...]')
    .description('make these tasks due again, or every parked task if none is named')
    .option('--cause <code>', 'only the parked tasks that failed with this code')
    .option('--source <source_id>', 'only the parked tasks of this source')
    .action((ids: string[], { cause: code, source: source_id }: { cause?: string; source?: string }) =>
      withDatabase(async (database) => {
        if (ids.length > 0 && (code ?? source_id))
          task.error('error: name tasks, or give --cause or --source, but not both');
        const { retryParkedTasks, retryTasks } = await tasks();
        if (ids.length > 0) await print(task, await retryTasks(database, ids), TASK_COLUMNS);
        else await print(task, { retried: await retryParkedTasks(database, { code, source_id }) });
      }),
    );
}

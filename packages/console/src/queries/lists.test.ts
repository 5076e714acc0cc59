import { enqueueTasks, failLeases } from '@jobcache/tasks';
import { expect, it } from 'vitest';
import { URL_DE, useFleet } from '../../test/fleet.js';
import { listParkedTasks, PAGE_LENGTH } from './lists.js';

const fleet = useFleet();
const urls = (length) => Array.from({ length }, (_, index) => `${URL_DE}0${index}`);

it('pages through rows of one instant, each once', async () => {
  await enqueueTasks(fleet.database, { urls: urls(2 * PAGE_LENGTH + 1) });
  const error = { code: 'gone', message: 'Gone', permanent: true };
  // It takes two devices to park a task.
  for (const device of [fleet.a, fleet.b]) {
    const items = (await device.lease(500)).map(({ lease_id }) => ({ lease_id, error }));
    await failLeases(fleet.database, { ...device, items });
  }
  const seen = [];
  for (
    let page = await listParkedTasks(fleet.database, {});
    ;
    page = await listParkedTasks(fleet.database, {}, page.next)
  ) {
    seen.push(...page.items.map(({ url }) => url));
    if (!page.next) break;
  }
  expect(seen.sort()).toEqual(urls(2 * PAGE_LENGTH + 1).sort());
});

import { expect, it } from 'vitest';
import { GroupCommit } from './group-commit.js';

/** Commits give each item's name back, and fail on a batch that holds `bad` or `outage`. */
function groupOf(limits = {}, during = () => {}) {
  const batches = [];
  const group = new GroupCommit({
    batchLength: 100,
    batchBytes: 100,
    waitingLength: 100,
    waitingBytes: 100,
    ...limits,
    async commit(items) {
      const names = items.map(({ name }) => name);
      batches.push(names.join(' '));
      await during();
      const fault = names.find((name) => name === 'bad' || name === 'outage');
      if (fault) throw new Error(fault);
      return names;
    },
    failsEveryone: (error) => error.message === 'outage',
  });
  const add = (name, bytes = 1) => group.add({ name, bytes }).catch((error) => `failed: ${error.message}`);
  return { group, batches, add, addAll: (names) => Promise.all(names.map((name) => add(name))) };
}

it('commits what arrives together in one batch, and gives each caller its own result', async () => {
  const { batches, addAll } = groupOf();
  expect(await addAll(['a', 'b', 'c'])).toEqual(['a', 'b', 'c']);
  expect(await addAll(['d'])).toEqual(['d']);
  expect(batches).toEqual(['a b c', 'd']);
});

it('runs one commit at a time, and gathers what arrives meanwhile for the next', async () => {
  let late;
  const { batches, add, addAll } = groupOf({}, async () => {
    if (late) return;
    late = addAll(['b', 'c']);
    await new Promise(setImmediate);
    await new Promise(setImmediate);
    batches.push('committed');
  });
  await add('a');
  await late;
  expect(batches).toEqual(['a', 'committed', 'b c']);
});

it('bounds a batch by length and by bytes, and takes an item that is too large alone', async () => {
  const { batches, add } = groupOf({ batchLength: 2, batchBytes: 10 });
  await Promise.all([add('a'), add('b'), add('c', 5), add('d', 6), add('huge', 50), add('e', 4), add('f', 6)]);
  expect(batches).toEqual(['a b', 'c', 'd', 'huge', 'e f']);
});

it('fails only the item that the database cannot take, and keeps the order of the others', async () => {
  const { batches, addAll } = groupOf();
  expect(await addAll(['a', 'b', 'bad', 'c'])).toEqual(['a', 'b', 'failed: bad', 'c']);
  expect(batches).toEqual(['a b bad c', 'a b', 'bad c', 'bad', 'c']);
});

it('fails a whole batch at once in an outage, and goes on afterwards', async () => {
  const { batches, addAll } = groupOf();
  expect(await addAll(['a', 'outage'])).toEqual(['failed: outage', 'failed: outage']);
  expect(await addAll(['b'])).toEqual(['b']);
  expect(batches).toEqual(['a outage', 'b']);
});

it('has no room beyond its limits, and has it again once the waiting items are taken', async () => {
  const { group, add } = groupOf({ waitingLength: 3, waitingBytes: 10 });
  const small = add('a');
  expect([group.hasRoom(2), group.hasRoom(3)]).toEqual([true, false]);
  const large = add('b', 9);
  expect(group.hasRoom(1)).toBe(false);
  await Promise.all([small, large]);
  expect(group.hasRoom(3)).toBe(true);
});

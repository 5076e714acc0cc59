import { TEST_SERVER, testDatabase } from '@jobcache/cache-kit';
import fc from 'fast-check';
import { DummyDriver, Kysely, PostgresAdapter, PostgresQueryCompiler, sql } from 'kysely';
import { expect, it, onTestFinished } from 'vitest';
import { arrayOf } from './postgres-array.js';

const compiler = new Kysely({
  dialect: {
    createAdapter: () => new PostgresAdapter(),
    createDriver: () => new DummyDriver(),
    createQueryCompiler: () => new PostgresQueryCompiler(),
  },
});
const hexOf = (type, values) => arrayOf(type, values).compile(compiler).parameters[0].toPostgres().toString('hex');

it.each([
  ['text', ['ü', null, ''], '00000019 00000003 00000001 00000002 c3bc ffffffff 00000000'],
  ['int8', [-1, 2 ** 32 + 5], '00000014 00000002 00000001 00000008 ffffffffffffffff 00000008 0000000100000005'],
  ['float8', [0.5, undefined], '000002bd 00000002 00000001 00000008 3fe0000000000000 ffffffff'],
  ['bytes', ['00ff'], '00000011 00000001 00000001 00000002 00ff'],
])("writes %s in the protocol's binary form", (type, values, expected) => {
  expect(hexOf(type, values)).toBe(`00000001 00000001 ${expected}`.replaceAll(' ', ''));
});

const VALUES = {
  text: fc.string({ unit: 'binary' }).filter((text) => !text.includes('\0')),
  int8: fc.maxSafeInteger(),
  float8: fc.double({ noNaN: true }).filter((value) => !Object.is(value, -0)),
  bytes: fc.uint8Array().map((bytes) => Buffer.from(bytes).toString('hex')),
};

it.skipIf(!TEST_SERVER).each(Object.keys(VALUES))(
  'gives the server any list of %s as it is (needs JOBCACHE_TEST_DATABASE_URL)',
  async (type) => {
    const { database, close } = await testDatabase();
    onTestFinished(close);
    const value = type === 'bytes' ? database.seam.hex('v') : sql.ref('v');
    await fc.assert(
      fc.asyncProperty(fc.array(fc.option(VALUES[type])), async (values) => {
        const rows = await database.select(
          sql`select ${value} as v from unnest(${arrayOf(type, values)}) with ordinality as u(v, n) order by n`,
        );
        expect(rows.map((row) => row.v)).toEqual(values);
      }),
      { seed: 1, numRuns: 50, examples: [[[]]] },
    );
  },
);

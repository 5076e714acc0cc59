import { readFileSync } from 'node:fs';
import { claudeResponse, EPOCH } from '@jobcache/observer-kit';
import { calcPrice, waitForUpdate } from '@pydantic/genai-prices';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { claudeFile, usageOf } from '../test/logs.js';
import { loadPrices, PRICE_LIST, type ScannedFact } from './index.js';

const costOf = async (fact: Partial<ScannedFact>) => (await loadPrices()).costOf({ at: EPOCH, ...fact } as ScannedFact);

it('names the version of the list that is installed', () => {
  const { dependencies } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  expect(PRICE_LIST.source).toBe(`@pydantic/genai-prices ${dependencies['@pydantic/genai-prices']}`);
});

it("gives the library's own price for any model, size and time", async () => {
  const vendors = (await waitForUpdate()) ?? [];
  const models = vendors.flatMap((vendor) => vendor.models.map((model) => ({ vendor: vendor.id, ...model })));
  const changing = models.filter(({ prices }) => Array.isArray(prices));
  const pick = (list: typeof models) => fc.nat(list.length - 1).map((index) => list[index] as (typeof list)[number]);
  const tokens = fc.nat(120_000);
  const spend = fc.tuple(tokens, tokens, tokens, tokens, tokens);
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(pick(models), pick(changing)),
      spend,
      fc.nat(6e7),
      async ({ id, vendor }, figures, age) => {
        const [input, output, read, short, long] = figures;
        const usage = {
          input_tokens: input + read + short + long,
          output_tokens: output,
          cache_read_tokens: read,
          cache_write_tokens: short + long,
          cache_write_1h_tokens: long,
        };
        const at = EPOCH + 1e7 - age;
        const expected = calcPrice(usage, id, { providerId: vendor, timestamp: new Date(at * 1000) });
        fc.pre(expected !== null);
        const fact = { model: id, vendor, at, longWrite: long };
        expect(await costOf({ ...fact, figures: [input, output, read, short + long] })).toBeCloseTo(
          expected.total_price,
          9,
        );
      },
    ),
    { seed: 3, numRuns: 3000 },
  );
});

it("falls back on the maker's price for a vendor that the list lacks", async () => {
  for (const model of ['claude-haiku-4-5', 'anthropic/claude-haiku-4-5']) {
    expect(await costOf({ model, vendor: 'my-gateway', figures: [1e6, 0, 0, 0] })).toBe(1);
  }
});

it('prices each response at its own size and cache time, and one that grows at its final figures', async () => {
  const row = (id: string, usage: object) => ({
    ...claudeResponse(EPOCH, { id, output: 0 }),
    message: { id, model: 'claude-sonnet-4-5', stop_reason: 'end_turn', usage },
  });
  const hour = { cache_creation_input_tokens: 1e5, cache_creation: { ephemeral_1h_input_tokens: 1e5 } };
  const { cost_usd, groups } = await usageOf({
    [claudeFile('a')]: [
      row('long', { input_tokens: 3e5, output_tokens: 1 }),
      row('short', { input_tokens: 1.5e5 }),
      row('hour', hour),
      row('long', { input_tokens: 3e5, output_tokens: 1e4 }),
    ],
  });
  // $6 and $22.50 a million past 200,000 tokens, $3 under it, and $6 for an hour's cache.
  expect([cost_usd, groups[0]?.cost_usd]).toEqual(Array(2).fill(3.075));
});

it('names a model with no price as a gap, and never gives it a cost of zero', async () => {
  const rows = ['claude-haiku-4-5', 'home-made'].map((model) =>
    claudeResponse(EPOCH, { id: model, output: 1e6, model }),
  );
  expect(await usageOf({ [claudeFile('a')]: rows }, 'model')).toMatchObject({
    cost_usd: 5.0000675,
    unpriced_tokens: 1_000_240,
    groups: [{ cost_usd: 5.0000675 }, { key: 'home-made', cost_usd: null }],
    gaps: { 'model_price_unknown:home-made': 1 },
  });
});

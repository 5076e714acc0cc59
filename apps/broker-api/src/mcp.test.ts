import { fileURLToPath } from 'node:url';
import { brokerEnvironment, importObservation, observationOf, testDatabase } from '@jobcache/cache-kit';
import { searchQuerySchema } from '@jobcache/reads';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterAll, expect, it } from 'vitest';

const url = 'https://jobs.example.com/de/stellen/4711';
const test = await testDatabase({ now: Date.now });
const values = {
  title: 'Koch',
  description: 'Kochen im Team',
  workplace: 'onsite',
  salary: { currency: 'CHF', min: 9 },
};
const { ad_id, role_id } = await importObservation(test.database, 1, observationOf(url, values));
const client = new Client({ name: 'test', version: '1' });
const args = [fileURLToPath(new URL('../bin.js', import.meta.url)), 'mcp'];
await client.connect(new StdioClientTransport({ command: process.execPath, args, env: brokerEnvironment(test) }));
afterAll(() => client.close().then(test.close));

const { tools } = await client.listTools();
const call = (name, input) => client.callTool({ name, arguments: input });

it("offers only reads, with every parameter of the search route and each one's choices", () => {
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint]).sort()).toEqual(
    ['look_up_ads', 'read_ad', 'read_ad_by_url', 'read_role', 'search_ads', 'similar_ads'].map((name) => [name, true]),
  );
  const { properties } = tools.find(({ name }) => name === 'search_ads').inputSchema;
  expect(Object.keys(properties)).toEqual(Object.keys(searchQuerySchema.entries));
  expect(properties.workplace.description).toContain('remote');
  expect('CHF').toMatch(new RegExp(properties.pay_currency.pattern));
});

it.each([
  ['search_ads', { q: 'koch', workplace: 'onsite', limit: 5 }, { results: [{ ad_id }] }],
  ['search_ads', { q: 'koch', workplace: ['remote'] }, { results: [] }],
  ['search_ads', { facets: 'workplace' }, { total: 1, facets: { workplace: [{ value: 'onsite', count: 1 }] } }],
  ['search_ads', undefined, { results: [{ ad_id }] }],
  ['read_ad', { ad_id }, { payload: values }],
  ['read_ad_by_url', { url: `${url}?utm_source=x` }, { ad_id }],
  ['look_up_ads', { items: [{ url }, { ad_id: 'gone' }] }, { results: [{ ad: { ad_id } }, { ad: null }] }],
  ['read_role', { role_id, language: 'de' }, { ads: [{ ad_id }] }],
  ['similar_ads', { ad_id }, { results: [] }],
])('%s answers %j', async (name, input, reply) => {
  const { content, structuredContent } = await call(name, input);
  expect(structuredContent).toMatchObject(reply);
  expect(JSON.parse(content[0].text)).toEqual(structuredContent);
});

it.each([
  ['search_ads', { workplace: 'remot' }, 'invalid_request', 'workplace'],
  ['search_ads', { query: 'koch' }, 'invalid_request', 'query'],
  ['read_ad', {}, 'invalid_request', 'ad_id'],
  ['read_ad', { ad_id: 'gone' }, 'unknown_ad', 'ad_id'],
])('%s refuses %j by name', async (name, input, code, path) => {
  const { isError, content } = await call(name, input);
  expect([isError, JSON.parse(content[0].text).error]).toMatchObject([true, { code, path }]);
});

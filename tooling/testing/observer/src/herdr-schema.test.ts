import { hasShared } from '@jobcache/test-kit/shared';
import { expect, it } from 'vitest';
import { violationOf } from './herdr-schema.js';

it.skipIf(!hasShared())("tells a request that Herdr's schema allows from one that it does not", () => {
  const prompt = (params: object) => violationOf('request', { id: '1', method: 'agent.prompt', params });
  expect([prompt({ target: 'a', text: 'b' }), prompt({ target: 'a' })]).toEqual([
    undefined,
    expect.stringContaining("'text'"),
  ]);
});

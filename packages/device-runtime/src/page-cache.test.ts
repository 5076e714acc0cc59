import { expect, it } from 'vitest';
import { PageCache } from './page-cache.js';

const [earlier, date] = ['Mon, 04 Jan 2027 08:00:00 GMT', 'Mon, 04 Jan 2027 09:00:00 GMT'];

it.each([
  [{ etag: '"a"' }, false, { 'if-none-match': '"a"' }],
  [{ 'last-modified': earlier, date }, false, { 'if-modified-since': earlier }],
  [{ 'last-modified': date, date }, false, undefined],
  [{ etag: '"a"' }, true, undefined],
])('after the headers %j, afresh: %s, asks with %j', async (headers, afresh, condition) => {
  const cache = new PageCache();
  const body = Buffer.from('page');
  const sent = [];
  const send = async (request) => {
    sent.push(request.headers);
    return request.headers ? { status: 304, headers: {}, body: Buffer.alloc(0) } : { status: 200, headers, body };
  };
  await cache.fetch({ url: 'page' }, send, { afresh });
  expect(await cache.fetch({ url: 'page' }, send, { afresh })).toMatchObject({ status: 200, body });
  expect(sent).toEqual([undefined, condition]);
});

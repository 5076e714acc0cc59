import { testDatabase } from '@jobcache/cache-kit';
import { expect, it, onTestFinished } from 'vitest';
import { readBoardList } from './board-list.js';
import { addBoard, decodeList, findSourceId, importBoards, listSources, pauseSource } from './index.js';

async function open() {
  const kit = await testDatabase();
  onTestFinished(() => kit.close());
  return kit;
}

const [A, B] = ['https://jobs.lever.co/a', 'https://b.example/careers?teams=1,2#/jobs/'];
const valuesOf = (bytes) => readBoardList(decodeList(bytes)).map(({ line, ...values }) => values);

it.each([
  `url,name,company\n${A},a,"Müller, Söhne"\n"${B}",,\n`,
  `\ufeffCompany ;Notes;URL;Name\r\nMüller, Söhne;"two\r\nlines";${A};a\r\n;;;\r\n\r\n;; ${B} \r\n`,
  `sep=\t\rOur boards\r\rurl\tname\tcompany\r${A}\ta\tMüller, Söhne\r# later\rurl\tname\tcompany\r${B}`,
  `${A};a;Müller, Söhne\n${B};;`,
])('reads table %# alike in every encoding', (text) => {
  const plain = text.replace('\ufeff', '');
  for (const bytes of [Buffer.from(text), Buffer.from(plain, 'latin1'), Buffer.from(`\ufeff${plain}`, 'utf16le')]) {
    expect(valuesOf(bytes)).toEqual([{ url: A, name: 'a', company: 'Müller, Söhne' }, { url: B }]);
  }
});

it.each([`${A}\n${B}`, `URL\n${A}\n${B}\n`])('parts no URL of a plain list at its comma (%#)', (text) => {
  expect(valuesOf(Buffer.from(text))).toEqual([{ url: A }, { url: B }]);
});

it('names each bad line and keeps the rest', async () => {
  const { database } = await open();
  const text = [
    'url,name,company',
    `${A},a,A AG`,
    'stripe',
    '"https://c.example,c',
    '',
    ',nameless',
    'https://d.example,d,D, Inc.',
    'https://e.example,a',
    `${A}/1,,Other AG`,
    `${A}/2`,
    'f.example/careers',
  ].join('\n');
  const { refused, ...counts } = await importBoards(database, { text });
  expect(counts).toEqual({ added: 2, updated: 0, unchanged: 1 });
  expect(refused.map(({ line, message }) => `${line} ${message}`)).toEqual(
    [
      '3 This is no web',
      '4 A quote',
      '6 The line has no URL',
      '7 The line has more',
      '8 Another source',
      '9 Line 2',
    ].map((start) => expect.stringContaining(start)),
  );
  expect(await listSources(database)).toMatchObject([
    { name: 'a', company: 'A AG', board: { adapter: { name: 'lever' } } },
    { name: 'https://f.example/careers', board: { adapter: { name: 'careers' } } },
  ]);
});

it('is safe to repeat, and keeps what an operator has set', async () => {
  const { database, clock } = await open();
  const { source_id } = await addBoard(database, { url: A, name: 'mine', refresh_ms: 5_000, hosts: ['x.example'] });
  await pauseSource(database, source_id);
  const text = `url,company\n${A},A AG\nhttps://b.example/team,`;
  expect(await importBoards(database, { text })).toMatchObject({ added: 1, updated: 1 });
  const before = await listSources(database);
  expect(before[1]).toMatchObject({ name: 'mine', company: 'A AG', refresh_ms: 5_000, health: { state: 'paused' } });
  expect(before[1].hosts).toContain('x.example');
  clock.advance(1);
  expect(await importBoards(database, { text })).toEqual({ added: 0, updated: 0, unchanged: 2, refused: [] });
  expect(await listSources(database)).toEqual(before);
  expect(await findSourceId(database, 'b.example/team')).toBe(before[0].source_id);
});

it('refuses a file that is no list', async () => {
  const { database } = await open();
  await expect(importBoards(database, { text: 'PK\x03\x04' })).rejects.toThrow('Save it as CSV');
  await expect(importBoards(database, { text: 'url\n\n' })).rejects.toThrow('holds no URL');
});

it('refuses what is no address of a board', async () => {
  const { database } = await open();
  for (const url of [
    'stripe',
    '-',
    'https://stripe',
    '12',
    'boards.csv',
    'Muster AG',
    'jobs.lever.co',
    'https://apply.workable.com/j/A1',
  ])
    await expect(addBoard(database, { url })).rejects.toMatchObject({ code: 'unrecognized_board' });
  for (const url of ['müller.example', 'localhost:8080/a', 'http://[::1]/a', 'http://127.0.0.1/a'])
    await addBoard(database, { url });
  expect(await listSources(database)).toHaveLength(4);
});

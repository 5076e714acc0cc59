import { expect, it } from 'vitest';
import { findWord, plainWords } from './words.js';

it.each([
  ['C/C++17, C#/.NET', 'c c++ 17 c# net'],
  ['Java™+Spring #1 a#b', 'java spring 1 a b'],
  ["L'Œil STRAßE ﬁn İzmir Łódź", 'l oeil strasse fin izmir lodz'],
  ['Pflege\u00adfach Ｊａｖａ', 'pflegefach java'],
  ['Go开发 हिन्दी 개발', 'go 开 发 हिन्दी 개발'],
])('splits and folds %s', (text, words) => {
  expect(plainWords(text).join(' ')).toBe(words);
});

it('finds where a word starts', () => {
  expect(findWord('Büro in Zürich', (word) => word === 'zürich')).toBe(8);
});

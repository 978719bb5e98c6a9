import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { writingSchema } from '../../../contract/content/news/index.ts';
import { testWorkspace } from '../../testing/workspace.ts';
import { released } from './reading.ts';
import { matching } from './search.ts';
import { searchable, termsOf } from './words.ts';
import { columnsOf } from './writing.ts';

const PIECES = [
  '巴西',
  '咖啡',
  '出口',
  '中华人民共和国',
  '茶',
  '价格上涨',
  ' ',
  ' ',
  '，',
  'Café',
  'coffee',
  'tea',
  'co',
  't',
  'AND',
  'NOT',
  '0901',
  'Ёлка',
  'x'.repeat(50),
  '"',
  "'",
  '*',
  '𠮷',
];
const text = (maxLength) => fc.array(fc.constantFrom(...PIECES), { maxLength }).map((pieces) => pieces.join(''));
const saying = (words) => ({
  type: 'doc',
  content: [{ type: 'paragraph', content: [{ type: 'text', text: `${words}.` }] }],
});

it('finds through the index what a scan of the readable texts finds', async () => {
  const workspace = await testWorkspace();
  const article = fc.record({ title: text(3), body: text(12), level: fc.constantFrom('public', 'member') });
  const articles = await fc.sample(article, { seed: 1, numRuns: 60 });
  for (const { title, body, level } of articles) {
    const writing = writingSchema.parse({
      titleZh: title,
      contentEn: saying(''),
      contentZh: saying(body),
      level,
      releaseTime: 1,
    });
    await workspace.db
      .insertInto('articles')
      .values({ ...columnsOf(writing, 1), status: 'published' })
      .execute();
  }
  let hits = 0;
  // A word is indexed by its first 40 letters.
  const cut = (words) => words.replace(/[^\s\p{Script=Han}]{41,}/gu, (word) => word.slice(0, 40));
  for (const keyword of [...(await fc.sample(text(3), { seed: 2, numRuns: 150 })), '西', '国', '民共', 'c t']) {
    const terms = termsOf(keyword).map(cut);
    const scanned = articles.flatMap(({ title, body, level }, index) => {
      const readable = `${searchable(title)} | ${level === 'public' ? searchable(body) : ''}`;
      return terms.length > 0 && terms.every((term) => readable.includes(term)) ? index + 1 : [];
    });
    const found = await matching(workspace.db, released(workspace), keyword, { levels: ['public'] });
    expect(
      found.toSorted((a, b) => a - b),
      keyword,
    ).toEqual(scanned);
    hits += found.length;
  }
  expect(hits).toBeGreaterThan(200);
});

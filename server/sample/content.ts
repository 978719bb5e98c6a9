import { randomUUID } from 'node:crypto';
import type { RichNode, RichText, Writing } from '../../contract/content/news/index.ts';
import { DAY } from '../../engine/runtime/clock.ts';
import type { Db } from '../db/index.ts';
import { articleColumns, linkProducts } from '../content/news/index.ts';
import { createCover } from './covers.ts';
import { LABELS, STORIES, TOPICS } from './stories.ts';

const PACKS = [
  {
    name_en: 'Coffee origins',
    name_zh: '咖啡产地数据包',
    price: 380_000,
    description_en:
      "Brazil's and Vietnam's fictional coffee exports, side by side: who ships, who buys, and at what price.",
    description_zh: '巴西与越南的虚构咖啡出口记录，便于对比出口商、买家和价格。',
    lines: [
      ['090111', 'BR', 'export'],
      ['090111', 'VN', 'export'],
    ],
  },
  {
    name_en: 'Battery supply chain',
    name_zh: '电池产业链数据包',
    price: 560_000,
    description_en: "China's fictional imports of lithium carbonate, and its exports of batteries and inverters.",
    description_zh: '中国碳酸锂进口以及电池、逆变器出口的虚构记录，覆盖产业链上下游。',
    lines: [
      ['283691', 'CN', 'import'],
      ['850760', 'CN', 'export'],
      ['850440', 'CN', 'export'],
    ],
  },
  {
    name_en: 'Crop protection',
    name_zh: '农药出口数据包',
    price: 360_000,
    description_en: "China's fictional exports of glyphosate and imidacloprid, by formulation and buyer.",
    description_zh: '中国草甘膦和吡虫啉出口的虚构记录，可按剂型和买家分析。',
    lines: [
      ['380893', 'CN', 'export'],
      ['380891', 'CN', 'export'],
    ],
  },
] as const;
const PACK_YEAR = 2025;
const PACK_NOTES = Buffer.from(
  'This pack is fictional. Its records are under My Database.\n本数据包为虚构示例，其记录可在“我的数据库”中查看。\n',
);

function richText(lines: string[]): RichText {
  const block = (line: string): RichNode => {
    const content: RichNode[] = [{ type: 'text', text: line.replace(/^#/, '') }];
    return line.startsWith('#') ? { type: 'heading', attrs: { level: 2 }, content } : { type: 'paragraph', content };
  };
  return { type: 'doc', content: lines.map(block) };
}

export async function productOf(db: Db, hs: string): Promise<number> {
  return (
    await db
      .selectFrom('products')
      .select('id')
      .where('hs', '=', JSON.stringify([hs]))
      .executeTakeFirstOrThrow()
  ).id;
}

async function createNames(
  db: Db,
  table: 'news_topics' | 'news_labels',
  names: Record<string, readonly [string, string]>,
) {
  const ids = new Map<string | undefined, number>();
  for (const [key, [name_en, name_zh]] of Object.entries(names))
    ids.set(
      key,
      (await db.insertInto(table).values({ name_en, name_zh }).returning('id').executeTakeFirstOrThrow()).id,
    );
  return ids;
}

async function createNews(db: Db, now: number): Promise<void> {
  const topics = await createNames(db, 'news_topics', TOPICS);
  const labels = await createNames(db, 'news_labels', LABELS);
  const industries = await db.selectFrom('industries').selectAll().execute();
  for (const [index, { status = 'published', level = 'public', ...story }] of STORIES.entries()) {
    const [titleEn = '', summaryEn = '', ...english] = story.en;
    const [titleZh = '', summaryZh = '', ...chinese] = story.zh;
    const writing: Writing = {
      ...{ titleEn, titleZh, summaryEn, summaryZh, level },
      sourceEn: 'Sample Data Ltd (fictional)',
      sourceZh: '示例数据有限公司（虚构）',
      contentEn: richText([...english, 'This article is fictional.']),
      contentZh: richText([...chinese, '本文内容纯属虚构。']),
      kind: story.topic ? 'trade' : 'company',
      topicId: topics.get(story.topic) ?? null,
      labelId: labels.get(story.label) ?? null,
      industryId: industries.find(({ name_en }) => name_en === story.industry)?.id ?? null,
      productIds: story.hs ? [await productOf(db, story.hs)] : [],
      pictureId: await createCover(db, index + 1),
      releaseTime: status === 'published' ? now - (1 + 2 * index) * DAY : null,
    };
    const { id } = await db
      .insertInto('articles')
      .values({ ...articleColumns(writing, now), status })
      .returning('id')
      .executeTakeFirstOrThrow();
    await linkProducts(db, id, writing.productIds);
  }
}

async function createPacks(db: Db): Promise<void> {
  for (const [index, { lines, ...pack }] of PACKS.entries()) {
    const { id: pack_id } = await db
      .insertInto('packs')
      .values({
        ...pack,
        member_price: (pack.price * 85) / 100,
        status: 'onSale',
        position: index + 1,
        picture_id: await createCover(db, 13 + index),
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    for (const [hs, region_id, ie_type] of lines) {
      const line = { pack_id, product_id: await productOf(db, hs), region_id, ie_type };
      await db
        .insertInto('pack_lines')
        .values({ ...line, year: PACK_YEAR, freq_type: 'year', part: 1 })
        .execute();
    }
    const notes = { name: 'notes.txt', bytes: PACK_NOTES.length, base64: PACK_NOTES.toString('base64') };
    await db
      .insertInto('pack_files')
      .values({ id: randomUUID(), pack_id, ...notes })
      .execute();
  }
}

/** The sample's articles and data packs. Its products and industries are there already. */
export async function createContent(db: Db, now: number): Promise<void> {
  await createNews(db, now);
  await createPacks(db);
}

import { hash, randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DAY, HOUR } from '../../engine/runtime/clock.ts';
import type { Workspace } from '../workspace.ts';
import { give } from '../shop/purchases/index.ts';
import { mediaFolder } from '../content/webinars/index.ts';
import { createCover } from './covers.ts';
// Thirty seconds of WebM: a title card that counts the seconds, so that seeking shows.
import replay from './replay.json' with { type: 'json' };

const NOTES = Buffer.from('This webinar is fictional.\n本研讨会为虚构示例。\n');
const FIRST_COVER = 21;

const WEBINARS = [
  {
    startsIn: -HOUR,
    minutes: 12 * 60,
    price: 0,
    industry: 'Consumer goods',
    name: ['Open day: ask an analyst', '开放日：分析师在线答疑'],
    description: [
      'Drop in at any hour with a question about your market, and see it answered in the records.',
      '全天随时加入，带上您关心的市场问题，看分析师如何用贸易记录作答。',
    ],
  },
  {
    startsIn: 6 * DAY,
    price: 29_900,
    industry: 'Food and agriculture',
    name: ['Coffee: what the new crop means for buyers', '咖啡：新产季对买家意味着什么'],
    description: [
      'Shipments from Brazil and Vietnam side by side, the gap between their prices, and when it has paid to buy early.',
      '对比巴西与越南的出口节奏和价差，回顾哪些时候提前采购更划算。',
    ],
  },
  {
    startsIn: 20 * DAY,
    price: 39_900,
    industry: 'Machinery and electronics',
    name: ['From lithium carbonate to batteries', '从碳酸锂到电池：产业链解读'],
    description: [
      'How long a change in the price of lithium takes to reach exported batteries, and which buyers feel it first.',
      '锂价变化多久会传导到出口电池，哪些买家最先受到影响。',
    ],
  },
  {
    startsIn: -9 * DAY,
    price: 29_900,
    industry: 'Chemicals',
    isHeld: true,
    name: ['Glyphosate: comparing prices across formulations', '草甘膦：不同剂型如何比价'],
    description: [
      'A price per kilogram hides the strength of the product. We compare 41% and 62% goods by their active content.',
      '按千克计价会掩盖含量差异。本期按有效成分比较 41% 与 62% 产品的真实价格。',
    ],
  },
  {
    startsIn: -30 * DAY,
    price: 19_900,
    industry: 'Raw materials',
    name: ['Finding a second supplier in an hour', '一小时找到备选供应商'],
    description: [
      'From a product and a market to a shortlist of five, with the shipments that back each name.',
      '从选定产品和市场，到列出五家候选企业，每一家都有出货记录为证。',
    ],
  },
] as const;

async function addFiles(workspace: Workspace, webinar_id: number, hasEnded: boolean): Promise<void> {
  const files = [
    { kind: 'attachment', name: 'notes.txt', content_type: 'application/octet-stream', content: NOTES },
    { kind: 'video', name: 'replay.webm', content_type: 'video/webm', content: Buffer.from(replay.base64, 'base64') },
  ] as const;
  await mkdir(mediaFolder(workspace), { recursive: true });
  for (const { content, ...file } of files.slice(0, hasEnded ? 2 : 1)) {
    const id = randomUUID();
    await writeFile(join(mediaFolder(workspace), id), content);
    await workspace.db
      .insertInto('webinar_files')
      .values({ id, webinar_id, bytes: content.length, sha256: hash('sha256', content), ...file })
      .execute();
  }
}

export async function createWebinars(workspace: Workspace, buyerId: number): Promise<void> {
  const { db, clock } = workspace;
  const now = clock.now();
  const industries = await db.selectFrom('industries').selectAll().execute();
  for (const [index, webinar] of WEBINARS.entries()) {
    const { startsIn, price, name, description } = webinar;
    const { id } = await db
      .insertInto('webinars')
      .values({
        name_en: name[0],
        name_zh: name[1],
        description_en: `${description[0]} This webinar is fictional.`,
        description_zh: `${description[1]}本研讨会为虚构示例。`,
        speaker_en: 'Research desk, Sample Data Ltd (fictional)',
        speaker_zh: '示例数据有限公司研究部（虚构）',
        industry_id: industries.find(({ name_en }) => name_en === webinar.industry)?.id,
        meeting_time: now - (now % HOUR) + startsIn,
        minutes: 'minutes' in webinar ? webinar.minutes : 60,
        join_url: `https://meet.sample.example/${index + 1}`,
        price,
        member_price: price && price - 10_000,
        unlock_price: price && price - 5000,
        status: 'onSale',
        picture_id: await createCover(db, FIRST_COVER + index),
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    await addFiles(workspace, id, startsIn < -DAY);
    if ('isHeld' in webinar)
      await give(db, now, { orderId: null, userId: buyerId }, { kind: 'pass', of: 'webinar', targetId: id });
  }
}

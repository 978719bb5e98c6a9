import { expect, it } from 'vitest';
import { HOUR } from '../../../engine/runtime/clock.ts';
import { outcome, uploadTo } from '../../testing/accounts.ts';
import { named, officeServer } from '../../testing/office.ts';
import { shopServer } from '../../testing/shop.ts';

const doc = (...content) => ({ type: 'doc', content });
const saying = (text, marks) => doc({ type: 'paragraph', content: [{ type: 'text', text, marks }] });
const writing = (more = {}) => ({ titleEn: 'A title', contentEn: saying('A text'), contentZh: doc(), ...more });
const titles = ({ rows }) => rows.map(({ title }) => title.en);

async function publish(editor, more) {
  const { newsId } = await editor.call('saveNews', writing(more));
  await editor.call('newsSubmit', { newsId });
  await editor.call('newsPublish', { newsId });
  return { newsId };
}

it('shows an article only after QC and its release time, and stores nothing that could run', async () => {
  const { admin, visitor, user, clock } = await officeServer();
  await admin.call('roleAdd', { ...named('Writer'), roleKey: 'writer', permissions: ['content:news:edit'] });
  const writer = await user('writer', 'writer');
  const deep = Array.from({ length: 200 }).reduce((inner) => ({ type: 'blockquote', content: [inner] }), {
    type: 'paragraph',
  });
  for (const contentEn of [
    '<script>alert(1)</script>',
    doc({ type: 'script', content: [] }),
    doc({ type: 'image', attrs: { src: 'https://sample.example/seen.png' } }),
    saying('Click', [{ type: 'link', attrs: { href: 'javascript:alert(1)' } }]),
    doc(deep),
  ])
    expect(outcome(await writer.envelope('saveNews', writing({ contentEn })))).toBe('richTextInvalid');

  const contentEn = doc({ type: 'paragraph', attrs: { onclick: 'alert(1)' } });
  const { newsId, revision } = await writer.call('saveNews', writing({ contentEn }));
  expect((await admin.call('readWriting', { newsId })).contentEn).toEqual(doc({ type: 'paragraph' }));
  expect(outcome(await writer.envelope('newsSubmit', { newsId }))).toBe('articleIncomplete');
  const timed = writing({ newsId, revision, releaseTime: clock.now() + HOUR });
  const saved = await writer.call('saveNews', timed);
  expect(outcome(await admin.envelope('saveNews', timed))).toBe('articleChanged');
  expect(outcome(await admin.envelope('newsPublish', { newsId }))).toBe('changedMeanwhile');
  await writer.call('newsSubmit', { newsId });
  expect(outcome(await writer.envelope('newsPublish', { newsId }))).toBe('forbidden');
  await admin.call('newsReject', { newsId, remarks: 'Name the source' });
  expect(await admin.call('readWriting', { newsId })).toMatchObject({ status: 'draft', remarks: 'Name the source' });
  await writer.call('newsSubmit', { newsId });
  await admin.call('newsPublish', { newsId });

  const seen = async () => [
    outcome(await visitor.envelope('newsDetails', { newsId })),
    (await visitor.call('topNews')).length,
    (await visitor.call('searchNews', { keyword: 'title' })).total,
  ];
  expect(await seen()).toEqual(['notFound', 0, 0]);
  clock.advance(HOUR);
  expect(await seen()).toEqual(['ok', 1, 1]);
  expect((await visitor.call('newsDetails', { newsId })).content.zh).toEqual(saying('A text'));
  await writer.call('saveNews', { ...timed, ...saved, titleEn: 'Unchecked' });
  expect(await seen()).toEqual(['ok', 1, 1]);
});

it('keeps locked texts, ranks what it finds, and counts each reader once', async () => {
  const { admin, visitor, user, buyer, buy } = await shopServer();
  const member = await user('member');
  const type = await admin.call('memberTypeAdd', {
    ...named('Member'),
    kind: 'individual',
    months: 12,
    price: 1,
    downloads: 0,
    onSale: true,
  });
  await buy(member, [{ item: { kind: 'membership', ...type } }]);
  const { topicId } = await admin.call('newsTopicAdd', named('Markets'));
  expect(outcome(await admin.envelope('newsTopicAdd', named('markets')))).toBe('alreadyExists');
  const inTitle = await publish(admin, { titleEn: 'Title', titleZh: '巴西咖啡出口增长', topicId, productIds: [1] });
  await publish(admin, { titleEn: 'Body', contentZh: saying('今年巴西咖啡丰收，咖啡出口随之增加。'), level: 'user' });
  const locked = await publish(admin, {
    titleEn: 'Locked',
    contentZh: saying('机密：咖啡出口'),
    level: 'member',
    productIds: [2],
  });
  await publish(admin, { titleEn: 'Ours', kind: 'company' });

  const search = (client, keyword = '咖啡出口') => client.call('searchNews', { keyword });
  expect(titles(await search(visitor))).toEqual(['Title']);
  expect(titles(await search(buyer))).toEqual(['Title', 'Body']);
  expect(titles(await search(member))).toEqual(['Title', 'Body', 'Locked']);
  expect((await search(buyer, '丰收')).rows[0].highlights.excerpt.zh).toContainEqual({ text: '丰收', hit: true });
  expect((await search(buyer, '%')).total).toBe(0);
  for (const [client, reads] of [
    [visitor, false],
    [buyer, false],
    [member, true],
  ])
    expect(
      JSON.stringify([
        await client.call('newsDetails', locked),
        await search(client, 'locked 咖啡'),
        await search(client, 'locked'),
      ]).includes('机密'),
    ).toBe(reads);

  await admin.call('newsSort', { ...inTitle, position: 1 });
  expect(titles(await visitor.call('newsByTopic'))).toEqual(['Title', 'Locked', 'Body']);
  expect(titles(await visitor.call('newsByTopic', { topicId }))).toEqual(['Title']);
  expect(titles(await visitor.call('companyNews'))).toEqual(['Ours']);
  expect(await visitor.call('newsUnits')).toMatchObject({ topics: [{ id: topicId }], industries: [] });
  expect(titles(await buyer.call('myNews'))).toEqual([]);
  await buy(buyer);
  expect(titles(await buyer.call('myNews'))).toEqual(['Title']);

  for (const client of [buyer, buyer, member]) {
    await client.call('countRead', inTitle);
    await client.call('likeNews', inTitle);
    await client.call('saveFavorite', { targetId: inTitle.newsId });
  }
  await buyer.call('likeNews', { ...inTitle, liked: false });
  await member.call('cancelFavorites', { targetIds: [inTitle.newsId] });
  expect((await buyer.call('myFavorites')).rows).toMatchObject([
    { readCount: 2, likes: 1, liked: false, favorites: 1, favorited: true },
  ]);
});

it('keeps the published version up until a change passes, which only another reviewer can do, on the text that they saw', async () => {
  const { admin, visitor, user } = await officeServer();
  const { newsId } = await publish(admin, { titleEn: 'First' });
  const editor = await user('editor', 'editor');
  const change = async (client, titleEn) =>
    client.call('saveNews', { ...(await client.call('readWriting', { newsId })), titleEn });
  const pass = async (client, more) => outcome(await client.envelope('newsPublish', { newsId, ...more }));
  const read = async () => (await visitor.call('newsDetails', { newsId })).title.en;
  const found = async (keyword) => (await visitor.call('searchNews', { keyword })).total;

  await change(editor, 'First');
  expect(await admin.call('newsGet', { newsId })).toMatchObject({ status: 'published' });
  await change(editor, 'Second');
  const { version, status, online } = await admin.call('newsGet', { newsId });
  expect([status, online, await read(), await found('second')]).toEqual(['pendingQc', true, 'First', 0]);
  expect((await admin.call('getMsgNotification')).rows).toMatchObject([{ content: { en: 'Second' } }]);
  await change(editor, 'Third');
  expect([await pass(editor), await pass(admin, { version })]).toEqual(['ownArticle', 'changedMeanwhile']);
  await admin.call('newsReject', { newsId, remarks: 'No' });
  expect(await read()).toBe('First');
  await editor.call('newsSubmit', { newsId });
  expect([await pass(admin), await read(), await found('third'), await found('first')]).toEqual(['ok', 'Third', 1, 0]);

  await change(editor, 'Fourth');
  await change(admin, 'Fifth');
  expect([await pass(admin), await pass(editor), await read()]).toEqual(['ownArticle', 'ok', 'Fifth']);
  await change(editor, 'Sixth');
  await editor.call('newsDiscard', { newsId });
  expect(await editor.call('readWriting', { newsId })).toMatchObject({ titleEn: 'Fifth', status: 'published' });
  await change(editor, 'Seventh');
  await admin.call('newsWithdraw', { newsId });
  expect(await editor.call('readWriting', { newsId })).toMatchObject({
    titleEn: 'Seventh',
    status: 'draft',
    online: false,
  });
  await admin.call('newsRemove', { newsId });
  expect(await found('seventh')).toBe(0);
});

it("shows a text's pictures only to those who may read it", async () => {
  const { admin, visitor, user, url } = await officeServer();
  const png = Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
    'base64',
  );
  const upload = async () => (await uploadTo(`${url}/api/file/picture`, admin, 'chart.png', png)).data.id;
  const [id, pictureId, reader] = [await upload(), await upload(), await user('reader')];
  const contentEn = doc(saying('Text').content[0], {
    type: 'blockquote',
    content: [{ type: 'image', attrs: { src: `/api/file/picture/${id}` } }],
  });
  const statuses = () =>
    Promise.all([visitor, reader, admin].map(async (client) => (await client.send('picture', { id })).status));
  const article = await publish(admin, { contentEn, pictureId, level: 'user' });
  expect(await statuses()).toEqual([404, 200, 200]);
  expect((await reader.send('picture', { id })).headers.get('cache-control')).toBe('no-store');
  expect((await visitor.send('picture', { id: pictureId })).status).toBe(200);
  await admin.call('newsWithdraw', article);
  expect(await statuses()).toEqual([404, 404, 200]);
  await admin.call('newsRemove', article);
  expect(await statuses()).toEqual([404, 404, 200]);
});

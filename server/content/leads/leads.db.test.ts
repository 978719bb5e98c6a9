import { expect, it } from 'vitest';
import { DAY, HOUR } from '../../../engine/runtime/clock.ts';
import { outcome, tally } from '../../testing/accounts.ts';
import { officeServer } from '../../testing/office.ts';
import { shopServer } from '../../testing/shop.ts';
import { forgetOldVisits } from './visits.ts';

const guest = (number = 1) => ({
  fullName: `Guest ${number}`,
  email: `guest${number}@sample.example`,
  companyName: 'Fictional Trading',
  agreed: true,
});

it('takes a demo through its five states, and tells the customer in their own zone', async () => {
  const { admin, visitor, user, as, clock, nextMessage } = await officeServer();
  const customer = await user('customer');
  const day = new Date(clock.now() + 3 * DAY).toISOString().slice(0, 10);
  const appointmentTime = Date.parse(`${day}T08:00Z`);
  const wish = { ...guest(), appointmentTime, timeZone: 'Asia/Shanghai', designation: 'Buyer', description: 'Tea' };
  for (const [change, refusal] of [
    [{ timeZone: 'Mars/Olympus' }, 'timeZoneUnknown'],
    [{ appointmentTime: clock.now() - HOUR }, 'demoTimeOutOfRange'],
    [{ designation: ' ' }, 'valueRequired'],
    [{ companyName: undefined }, 'companyLength'],
  ])
    expect(outcome(await visitor.envelope('bookDemo', { ...wish, ...change }))).toBe(refusal);

  const { reference, status } = await customer.call('bookDemo', { ...wish, locale: 'zh' });
  const current = async () => (await visitor.call('bookedDemo', { reference })).status;
  expect(status).toBe('toBeConfirmed');
  expect((await visitor.send('demoCalendar', { reference })).ok).toBe(false);
  expect((await admin.call('getMsgNotification')).rows).toMatchObject([{ link: '/admin/demo?status=toBeConfirmed' }]);

  await admin.call('demoPostpone', { id: 1 });
  expect(await current()).toBe('undetermined');
  await visitor.call('moveDemo', { reference, appointmentTime: appointmentTime + HOUR, timeZone: 'Asia/Shanghai' });
  const [listed] = (await admin.call('demoList', { status: 'toBeConfirmed' })).rows;
  expect(outcome(await admin.envelope('demoConfirm', { ...listed, meetingUrl: 'javascript:alert(1)' }))).toBe(
    'meetingLinkInvalid',
  );
  await admin.call('demoConfirm', { ...listed, meetingUrl: 'https://meet.sample.example/1' });
  expect((await nextMessage(wish.email, /meet\.sample/)).text).toContain(`${day} 17:00 (Asia/Shanghai, UTC+08:00)`);
  const calendar = await (await visitor.send('demoCalendar', { reference })).text();
  expect(calendar).toContain(`DTSTART:${day.replaceAll('-', '')}T090000Z`);
  expect(calendar).toContain(`DTEND:${day.replaceAll('-', '')}T094500Z`);

  const second = await visitor.call('bookDemo', wish);
  expect((await visitor.call('cancelDemo', second)).status).toBe('canceled');
  expect(outcome(await admin.envelope('demoConfirm', { id: 2, appointmentTime }))).toBe('changedMeanwhile');
  expect((await customer.call('myDemos')).rows).toMatchObject([{ reference, status: 'confirmed' }]);

  clock.advance(5 * DAY);
  expect(await current()).toBe('ended');
  expect(outcome(await visitor.envelope('cancelDemo', { reference }))).toBe('demoClosed');
  expect((await (await as('admin')).call('demoList', { status: 'ended' })).total).toBe(1);
});

it('fills an activity exactly, under parallel requests, and closes it at its deadline', async () => {
  const { admin, visitor, user, clock } = await officeServer();
  const now = clock.now();
  const texts = {
    titleEn: 'Fair',
    titleZh: '展会',
    placeEn: 'Here',
    placeZh: '这里',
    descriptionEn: 'A',
    descriptionZh: '甲',
  };
  const plan = { ...texts, startTime: now + 2 * HOUR, endTime: now + 3 * HOUR, deadline: now + HOUR, capacity: 4 };
  expect(outcome(await admin.envelope('activityAdd', { ...plan, endTime: now }))).toBe('activityEndsEarly');
  const { aid } = await admin.call('activityAdd', plan);
  const enter = (client, number) => client.envelope('enterActivity', { aid, ...guest(number) });
  expect([await visitor.call('activities'), outcome(await enter(visitor, 1))]).toEqual([[], 'notFound']);

  await admin.call('activityEdit', { aid, published: true });
  const member = await user('member');
  const early = [await enter(member, 1), await enter(member, 2), await enter(visitor, 1)];
  expect(early.map(outcome)).toEqual(['ok', 'activityEntered', 'activityEntered']);
  const rush = await Promise.all(Array.from({ length: 12 }, (_, index) => enter(visitor, 10 + index)));
  expect(tally(rush)).toEqual({ ok: 3, activityFull: 9 });
  expect(await member.call('activityDetails', { aid })).toMatchObject({ state: 'full', registered: true });
  expect(outcome(await admin.envelope('activityEdit', { aid, capacity: 3 }))).toBe('activityOverbooked');
  expect(outcome(await admin.envelope('activityRemove', { aid }))).toBe('stillInUse');

  await member.call('leaveActivity', { aid });
  expect(await visitor.call('activities')).toMatchObject([{ state: 'open', placesLeft: 1 }]);
  clock.advance(HOUR);
  expect(outcome(await enter(visitor, 3))).toBe('activityClosed');
  expect((await admin.call('entryBlankList', { activityId: aid })).total).toBe(3);
});

it('answers a request for data, shows help, and logs pages only with consent and for a while', async () => {
  const { admin, visitor, user, workspace, clock, nextMessage } = await officeServer();
  await visitor.call('requestData', { ...guest(), product: 'Cocoa', countries: 'Ghana', ieType: 'export' });
  await admin.call('dataRequestAnswer', { id: 1, status: 'processed', reply: 'From May.' });
  expect((await nextMessage(guest().email)).text).toBe('From May.');

  const topic = { titleEn: 'Prices', titleZh: '价格', contentEn: 'Text', contentZh: '正文' };
  for (const hidden of [true, false]) await admin.call('helpTopicAdd', { ...topic, hidden });
  expect(await visitor.call('helpTopics')).toMatchObject([{ topicId: 2, title: { zh: '价格' } }]);

  const reader = await user('reader');
  for (const cookie of ['', 'portolan_consent=necessary', 'portolan_consent=all'])
    await reader.send('logPageAccess', { path: '/set-token?code=secret' }, { cookie });
  expect((await admin.call('pageAccessList')).rows).toMatchObject([{ path: '/set-token', userId: reader.userId }]);

  await admin.call('customerEdit', { userId: reader.userId, stage: 'contacted', ownerId: admin.userId });
  await admin.call('customerEdit', { userId: reader.userId, notes: 'Call back' });
  expect((await admin.call('customerList')).rows).toMatchObject([
    { userId: reader.userId, stage: 'contacted', ownerId: admin.userId, notes: 'Call back', visits: 1, paidOrders: 0 },
  ]);

  const keptAfter = async (days) => {
    clock.advance(days * DAY);
    await forgetOldVisits(workspace);
    return (await workspace.db.selectFrom('page_visits').select('id').execute()).length;
  };
  expect([await keptAfter(89), await keptAfter(2)]).toEqual([1, 0]);
});

it('draws opportunities from held records alone, and keeps favourites of each kind', async () => {
  const { admin, buyer, buy } = await shopServer();
  for (const company of ['secret alpha.', 'Secret Delta'])
    await admin.call('companyContactAdd', { company, contactName: `Ask for ${company}` });
  expect(await buyer.call('opportunities', { only: 'withContact' })).toEqual({ total: 0, rows: [], years: [] });

  await buy(buyer);
  const suppliers = await buyer.call('opportunities', { type: 'supplier' });
  expect(suppliers).toMatchObject({ total: 3, years: ['2024'] });
  expect(suppliers.rows.map(({ company, figures, contacts }) => [company, figures.price, contacts.length])).toEqual([
    ['Secret Alpha', 10.4, 1],
    ['Secret Beta', 10.2, 0],
    ['Secret Alpha', 10.1, 1],
  ]);
  expect(suppliers.rows[0]).toMatchObject({ origin: 'BR', destination: 'US', hs: '090112', year: '2024' });
  expect((await buyer.call('query', { filter: suppliers.rows[0].filter })).total.valueUsd).toBe(104);
  const totalOf = async (query) => (await buyer.call('opportunities', { type: 'supplier', ...query })).total;
  const queries = [{ only: 'withContact' }, { keyword: '0901.11' }, { keyword: 'delta' }, { year: '2023' }];
  expect(await Promise.all(queries.map(totalOf))).toEqual([2, 2, 0, 0]);
  expect((await buyer.call('opportunities')).rows[0].company).toBe('Secret Alpha Buyer');
  expect((await admin.call('customerList')).rows).toMatchObject([{ paidOrders: 1, nextExpiry: expect.any(Number) }]);

  for (const targetId of ['Acme Ltd.', 'ACME LTD', '3M', '1688'])
    await buyer.call('saveFavorite', { type: 3, targetId });
  await buyer.call('saveFavorite', { type: 2, targetId: 1 });
  expect(outcome(await buyer.envelope('saveFavorite', { type: 2, targetId: 99 }))).toBe('productOffShelf');
  const kept = async (type) => (await buyer.call('myFavorites', { type })).rows.map(({ targetId }) => targetId);
  expect([await kept(undefined), await kept(2), await kept(3)]).toEqual([[], [1], ['1688', '3M', 'Acme Ltd.']]);
  await buyer.call('cancelFavorites', { type: 3, targetIds: ['acme ltd', '1688'] });
  expect(await kept(3)).toEqual(['3M']);
  const has = (client) => client.call('isFavorite', { type: 3, targetId: '3m' });
  expect([await has(buyer), await has(admin)]).toEqual([true, false]);
});

it('loses no move of a demo, and tells people of what staff move or delete', async () => {
  const { admin, visitor, user, clock, nextMessage } = await officeServer();
  const appointmentTime = Math.floor(clock.now() / DAY) * DAY + 3 * DAY;
  const timeZone = 'Asia/Shanghai';
  const { reference } = await visitor.call('bookDemo', {
    ...guest(),
    appointmentTime,
    timeZone,
    designation: 'Buyer',
    description: 'Tea',
  });
  const shown = await admin.call('demoGet', { id: 1 });
  await visitor.call('moveDemo', { reference, appointmentTime: appointmentTime + DAY, timeZone });
  for (const call of ['demoConfirm', 'demoCancel', 'demoRemove'])
    expect(outcome(await admin.envelope(call, { id: 1, version: shown.version, appointmentTime }))).toBe(
      'changedMeanwhile',
    );
  await admin.call('demoRemove', { id: 1 });
  expect((await nextMessage(guest().email, /was planned/)).subject).toBe('Your demo is canceled');

  const texts = {
    titleEn: 'Fair',
    titleZh: '展会',
    placeEn: 'Here',
    placeZh: '这里',
    descriptionEn: 'A',
    descriptionZh: '甲',
  };
  const times = { startTime: appointmentTime, endTime: appointmentTime + 4 * HOUR, deadline: appointmentTime };
  const { aid } = await admin.call('activityAdd', { ...texts, ...times, published: true });
  const member = await user('member');
  const entry = { aid, ...guest(2), email: 'member@sample.example', timeZone };
  await visitor.call('enterActivity', { ...entry, fullName: 'A stranger' });
  await member.call('enterActivity', entry);
  expect((await admin.call('entryBlankList')).rows).toMatchObject([{ fullName: 'Guest 2' }]);
  await admin.call('activityEdit', { aid, descriptionEn: 'Nothing that moves it' });
  await admin.call('activityEdit', { aid, startTime: appointmentTime + HOUR });
  expect((await nextMessage(entry.email, /until/)).text).toContain('09:00 (Asia/Shanghai');
  await admin.call('entryBlankRemove', (await admin.call('entryBlankList')).rows[0]);
  const titlesOf = async (client) => (await client.call('getMsgNotification')).rows.map(({ title }) => title.en);
  expect(await titlesOf(member)).toEqual([
    'Your registration is canceled: Fair',
    'New time or place: Fair',
    'You are registered: Fair',
  ]);

  await member.call('addFeedback', { type: 'other', description: 'Slow', attachments: [] });
  await visitor.call('sendLeaveMsg', { ...guest(), content: 'Hello' });
  expect((await titlesOf(admin)).slice(0, 2)).toEqual(['Someone left a message', 'New feedback FB00001']);
});

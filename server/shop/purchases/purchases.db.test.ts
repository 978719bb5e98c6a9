import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { covers, monthsOf } from '../../../contract/shop/orders/index.ts';
import { DAY, monthsLater } from '../../../engine/runtime/clock.ts';
import { named } from '../../testing/office.ts';
import { storeRecords } from '../../testing/records.ts';
import { addProduct, exported, line, PATIENCE, recordsSeenBy, SHIPMENTS, shopServer } from '../../testing/shop.ts';
import { chargeDownload, refundAbandoned } from './downloads.ts';
import { announceEndings } from './endings.ts';
import { reviewLosses } from './losses.ts';
import { remindOfExpiry } from './reminders.ts';

const downloadsOf = async (buyer) => (await buyer.call('myPurchases')).lines.map(({ downloadsLeft }) => downloadsLeft);

it('answers random queries over exactly the rows of random purchases, and over none after 3 months', async () => {
  const pick = fc.constantFrom;
  const record = fc.record({
    date: fc.tuple(pick(2023, 2024), pick('', '-01', '-03', '-04', '-07', '-12')).map((parts) => parts.join('')),
    hs: pick('090111', '090112', '090240', '120190'),
    reporter: pick('BR', 'VN'),
    flow: pick('import', 'export'),
    partner: pick('US', 'DE', 'JP'),
    description: pick('washed arabica', 'robusta'),
    valueUsd: fc.integer({ min: 1, max: 1_000_000 }),
  });
  const records = await fc.sample(record, { seed: 11, numRuns: 1500 });
  const { admin, user, buy, clock, as } = await shopServer({ records });
  const arabica = await addProduct(admin, 'Arabica', ['09'], { keywords: ['ARABICA'] });
  const inProduct = {
    1: ({ hs }) => hs.startsWith('0901'),
    2: ({ hs }) => hs.startsWith('0902'),
    [arabica]: ({ hs, description }) => hs.startsWith('09') && description.includes('arabica'),
  };
  const periods = pick(
    { freqType: 'year', part: 1 },
    { freqType: 'half', part: 2 },
    { freqType: 'quarter', part: 1 },
    { freqType: 'month', part: 4 },
  );
  const items = fc
    .tuple(
      fc.record({
        productId: pick(1, 2, arabica),
        regionId: pick('BR', 'VN'),
        ieType: pick('import', 'export'),
        year: pick(2023, 2024),
      }),
      periods,
    )
    .map((parts) => Object.assign({}, ...parts));
  const holds = (item, row) => {
    const { from, to } = monthsOf(item);
    const inPeriod =
      row.date.length === 4
        ? item.freqType === 'year' && row.date === String(item.year)
        : row.date >= from && row.date <= to;
    return inPeriod && inProduct[item.productId](row) && row.reporter === item.regionId && row.flow === item.ieType;
  };
  const queries = await fc.sample(
    fc.record({
      by: pick('partner', 'hs', 'reporter'),
      partners: fc.subarray(['US', 'DE', 'JP'], { minLength: 1 }),
      not: pick('BR', 'VN', 'CN'),
    }),
    { seed: 5, numRuns: 4 },
  );

  for (const [index, bought] of (
    await fc.sample(fc.array(items, { minLength: 2, maxLength: 6 }), { seed: 2, numRuns: 5 })
  ).entries()) {
    const buyer = await user(`buyer${index}`);
    const asLines = bought.map((item) => ({ kind: 'data', ...item }));
    for (const [position, item] of asLines.entries())
      if (!asLines.slice(0, position).some((earlier) => covers(earlier, item))) await buy(buyer, [{ item }]);
    const held = records.filter((row) => bought.some((item) => holds(item, row)));
    expect(await exported(buyer)).toBe(held.length);
    for (const { by, partners, not } of queries) {
      const { rows } = await buyer.call('query', {
        by: [by],
        filter: { include: { partner: partners }, exclude: { reporter: [not] } },
      });
      const expected = {};
      for (const row of held.filter(({ partner, reporter }) => partners.includes(partner) && reporter !== not))
        expected[row[by]] = (expected[row[by]] ?? 0) + row.valueUsd;
      expect(Object.fromEntries(rows.map(({ keys, figures }) => [keys[0], figures.valueUsd]))).toEqual(expected);
    }
  }
  clock.advance(93 * DAY);
  const late = await as('buyer0');
  expect([await recordsSeenBy(late), await exported(late), (await late.call('myPurchases')).lines[0].status]).toEqual([
    0,
    'nothingHeld',
    0,
  ]);
});

it('keeps what was bought when the product changes, and shows the other years as locked', async () => {
  const { buyer, admin, buy } = await shopServer();
  await buy(buyer, [{ item: line({ freqType: 'half' }) }]);
  expect(await buyer.call('lockedPeriods')).toMatchObject([{ regionId: 'BR', years: [2023, 2024] }]);
  await admin.call('productEdit', { productId: 1, hs: ['09'], status: 'offShelf' });
  expect(await recordsSeenBy(buyer)).toBe(2);
});

it('reminds once before the end, and renews from the old end', async () => {
  const { buyer, buy, clock, as, workspace } = await shopServer();
  await buy(buyer, [{ item: line() }, { item: line({ year: 2023 }) }]);
  const [{ validUntil }] = (await buyer.call('myPurchases')).lines;
  await buy(buyer, [{ item: line(), renew: true }]);
  expect((await buyer.call('myPurchases')).lines.map((one) => one.validUntil)).toEqual([
    validUntil,
    monthsLater(validUntil, 3),
  ]);
  clock.advance(validUntil - clock.now() - 6 * DAY);
  await Promise.all([1, 2].map(() => remindOfExpiry(workspace, {})));
  const reminders = (await (await as('buyer')).call('getMsgNotification')).rows.filter(({ title }) =>
    title.en.includes('ends on'),
  );
  expect(reminders).toMatchObject([{ content: { en: expect.stringContaining('2023') } }]);
  // With the first term refunded, the renewal starts at once.
  await (await as('admin')).call('paymentRefund', { paymentId: 1 });
  expect(await recordsSeenBy(await as('buyer'))).toBe(3);
});

it("tells the holder's windows when a line has ended", async () => {
  const { buyer, buy, workspace } = await shopServer();
  await buy(buyer);
  const [{ validUntil }] = (await buyer.call('myPurchases')).lines;
  const told = [];
  const listening = { ...workspace, events: { publish: (topic, { userId }) => told.push([topic, userId]) } };
  await announceEndings(listening, validUntil - DAY, validUntil - 1);
  await announceEndings(listening, validUntil - 1, validUntil);
  await announceEndings(listening, validUntil, validUntil + DAY);
  expect(told).toEqual([['trade', buyer.userId]]);
});

it("shares an enterprise's purchase up to its seats, and not with one who left", async () => {
  const { admin, buyer, user, buy } = await shopServer();
  const people = [await user('first'), await user('second'), buyer];
  const enterprise = await admin.call('enterpriseAdd', { ...named('Roasters'), seats: 5 });
  for (const { userId } of people) await admin.call('enterpriseAddMember', { ...enterprise, userId });
  await buy(buyer, [{ item: line(), copy: 2 }]);
  expect(await Promise.all(people.map(recordsSeenBy))).toEqual([3, 0, 3]);
  await admin.call('enterpriseMemberRemove', { memberId: 3 });
  expect(await Promise.all(people.map(recordsSeenBy))).toEqual([3, 3, 0]);
});

it('opens a line at once for a colleague who had no seat, and extends it for one who had', async () => {
  const { admin, buyer, user, buy } = await shopServer();
  const [first, second] = [await user('first'), await user('second')];
  const enterprise = await admin.call('enterpriseAdd', { ...named('Roasters'), seats: 5 });
  for (const { userId } of [buyer, first, second]) await admin.call('enterpriseAddMember', { ...enterprise, userId });
  await buy(buyer, [{ item: line(), copy: 2 }]);
  await buy(second, [{ item: line(), copy: 2 }]);
  expect(await recordsSeenBy(second)).toBe(3);
  const [{ validUntil }] = (await first.call('myPurchases')).lines;
  await buy(first, [{ item: line(), copy: 2, renew: true }]);
  expect((await first.call('myPurchases')).lines[0].validUntil).toBe(monthsLater(validUntil, 3));
});

it('reminds again of an end that staff have put off', async () => {
  const { buyer, admin, buy, clock, workspace } = await shopServer();
  await buy(buyer);
  for (const days of [2, 2, 5]) {
    const today = Math.floor(clock.now() / DAY) * DAY;
    await admin.call('entitlementEdit', { entitlementId: 1, validUntil: today + days * DAY });
    await remindOfExpiry(workspace, {});
  }
  const { rows } = await buyer.call('getMsgNotification');
  expect(rows.filter(({ title }) => title.en.includes('ends on'))).toHaveLength(2);
});

it('names the purchases that an undo would take records from, and flags them until those are back', async () => {
  const { buyer, admin, buy, workspace } = await shopServer();
  await buy(buyer, [{ item: line() }, { item: line({ year: 2023 }) }]);
  const [{ id: first }] = (await admin.call('records', { filter: { to: '2023-12' } })).rows;
  const revision = await storeRecords(workspace, [SHIPMENTS[3]], { retiring: [first] });
  // Its undo restores what it replaced, so nobody loses anything.
  await admin.call('undoImport', { id: revision });

  expect(await admin.call('undoLosses', { id: 1 })).toMatchObject([
    { buyer: 'buyer', records: 3, left: 0 },
    { records: 1, left: 0 },
  ]);
  await expect(admin.call('undoImport', { id: 1 })).rejects.toThrow(/undoTakesPurchases.*buyer, Coffee · Brazil/);
  expect(await recordsSeenBy(buyer)).toBe(4);
  await admin.call('undoImport', { id: 1, withPurchases: true });
  const flagged = async () => (await admin.call('entitlementList', { recordsLost: 'true' })).total;
  expect([await flagged(), await admin.call('unreadMsgCount')]).toEqual([2, 1]);
  await storeRecords(workspace, SHIPMENTS.slice(1));
  await reviewLosses(workspace);
  expect((await buyer.call('myPurchases')).lines.map(({ recordsLost }) => recordsLost)).toEqual([true, false]);
});

it('flags the purchases that a replacing import leaves with fewer records', async () => {
  const { buyer, admin, buy, workspace } = await shopServer();
  await buy(buyer, [{ item: line({ year: 2023 }) }, { item: line() }, { item: line({ regionId: 'VN' }) }]);
  const { rows } = await admin.call('records', { filter: { to: '2024-01' } });
  await storeRecords(workspace, [SHIPMENTS[0]], { retiring: rows.map(({ id }) => id) });
  const flagged = async () => (await admin.call('salesOverview')).waiting.losses;
  await expect.poll(flagged, PATIENCE).toBe(2);
  await storeRecords(workspace, [SHIPMENTS[1]]);
  await reviewLosses(workspace);
  expect(await flagged()).toBe(1);
});

describe('a download', () => {
  it('of a table reads nothing that is on trial, not even as the year before', async () => {
    const { buyer, admin, buy, idOf, workspace } = await shopServer();
    await buy(buyer);
    const trial = await buyer.call('applyForTrial', { item: line({ year: 2023 }), fieldOfWork: 'Roasting' });
    await admin.call('trialApprove', { orderId: await idOf(trial) });
    const query = { by: ['exporter'], filter: { from: '2024-01' }, compare: 'previousYear' };
    const readable = await chargeDownload(workspace, buyer.userId, 'table', { kind: 'table', query });
    expect(readable.map(({ from }) => from)).toEqual(['2024-01']);
  });

  it('costs one from each line that it touches, and the same one is free for a day', async () => {
    const { buyer, buy, clock, as } = await shopServer();
    await buy(buyer, [{ item: line() }, { item: line({ year: 2023 }) }]);
    expect([await exported(buyer, { from: '2024-01' }), await exported(buyer), await exported(buyer)]).toEqual([
      3, 4, 4,
    ]);
    expect(await downloadsOf(buyer)).toEqual([8, 9]);
    clock.advance(DAY);
    await exported(await as('buyer'));
    expect(await downloadsOf(await as('buyer'))).toEqual([7, 8]);
  });

  it('that is the last goes to one of two exports, and extra ones can be bought', async () => {
    const { buyer, admin, buy } = await shopServer();
    await buy(buyer);
    await admin.call('entitlementEdit', { entitlementId: 1, downloadsLeft: 1 });
    expect((await Promise.all(['csv', 'parquet'].map((format) => exported(buyer, {}, format)))).sort()).toEqual([
      3,
      'downloadsInsufficient',
    ]);
    await buy(buyer, [{ item: { kind: 'downloads' }, copy: 2 }]);
    expect([await exported(buyer, {}, 'xlsx'), (await buyer.call('myPurchases')).extraDownloads]).toEqual([3, 1]);
  });

  it('costs nothing when its job fails or ends with its process', async () => {
    const { buyer, buy, workspace } = await shopServer();
    await buy(buyer);
    await chargeDownload(workspace, buyer.userId, 'gone', { kind: 'records', filter: {} });
    expect(await downloadsOf(buyer)).toEqual([9]);
    await refundAbandoned(workspace.db);
    expect(await downloadsOf(buyer)).toEqual([10]);
    const { id } = await buyer.call('startExport', { request: { kind: 'records', format: 'xlsx' }, fileName: 'x' });
    await buyer.call('cancelJob', { id });
    await expect.poll(async () => (await buyer.call('job', { id })).status, PATIENCE).toMatch(/canceled|done/);
    expect(await downloadsOf(buyer)).toEqual([(await buyer.call('job', { id })).status === 'done' ? 9 : 10]);
  });
});

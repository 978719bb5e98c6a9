import { expect, it } from 'vitest';
import { outcome } from '../../testing/accounts.ts';
import { named } from '../../testing/office.ts';
import { storeRecords } from '../../testing/records.ts';
import { addProduct, line, order, PATIENCE, recordsSeenBy, shopServer } from '../../testing/shop.ts';

it('finds products by either name, by a code above or below theirs, and by CAS number', async () => {
  const { visitor } = await shopServer();
  const found = async (keyword) =>
    (await visitor.call('searchProducts', { keyword, sort: 'name' })).rows.map(({ name }) => name.en);
  const searches = {
    COFF: ['Coffee'],
    'tea（中）': ['Tea'],
    '09': ['Coffee', 'Tea'],
    'HS 0901.11': ['Coffee'],
    '58-08-2': ['Coffee'],
    '0901 11': ['Coffee'],
    '09 02 40': ['Tea'],
    'coffee brazil': ['Coffee'],
    'Vietnam exports': ['Coffee'],
    'tea vietnam': [],
    'coffee viet nam': ['Coffee'],
    'Viet Nam tea': [],
    'tea imports': [],
    'brazil 2023': ['Coffee'],
    巴西tea: ['Tea'],
    901: [],
    '%': [],
  };
  for (const [keyword, names] of Object.entries(searches)) expect(await found(keyword), keyword).toEqual(names);
  expect((await visitor.call('searchProducts', { keyword: 'coffee vietnam' })).rows[0].market).toEqual({
    regionId: 'VN',
    ieType: 'export',
  });
  expect(await visitor.call('productDetails', { productId: 1, currencyCode: 'USD' })).toMatchObject({
    records: 5,
    fromPrice: 2058,
    markets: [{ regionId: 'BR', counts: { '2023-03': 1, '2024-01': 2, '2024-08': 1 } }, { regionId: 'VN' }],
  });
});

it("shows a visitor no company and no record's value, whatever parameters are sent", async () => {
  const { visitor } = await shopServer();
  const market = { productId: 1, regionId: 'BR', ieType: 'export' };
  const plain = await visitor.call('productPreview', market);
  expect(plain).toMatchObject({ traders: { count: 3 }, rows: { length: 4 } });
  const extras = [
    { by: 'exporter' },
    { filter: { include: { exporter: 'Secret Alpha' } } },
    { pageNum: 2, offset: 3, limit: 1000, sort: 'exporter' },
    { year: 2023, freqType: 'month', part: 3 },
  ];
  for (const extra of extras) expect(await visitor.call('productPreview', { ...market, ...extra })).toEqual(plain);
  const others = ['productDetails', 'searchProducts', 'trendingProducts', 'recommendedProducts'].map((name) =>
    visitor.call(name, { productId: 1 }),
  );
  expect(JSON.stringify([plain, ...(await Promise.all(others))])).not.toMatch(/secret|\b(101|102|104|108|203)\b/i);
  expect(outcome(await visitor.envelope('productPreview', { ...market, regionId: "' OR 1=1" }))).toBe('lineEmpty');
});

it('gives the same previews of records whose amounts differ, so that none can be worked out', async () => {
  const recordsAt = (scale, nudge) =>
    Array.from({ length: 24 }, (_, index) => ({
      date: `2024-0${1 + (index % 2)}-10`,
      hs: '090111',
      reporter: 'BR',
      flow: 'export',
      exporter: `Farm ${index % 7}`,
      description: index === 3 ? 'robusta' : 'arabica',
      valueUsd: scale * ((index % 2 ? 530 : 1010) + (index === 3 ? nudge : 0)),
      weightKg: 100 + nudge * index,
    }));
  const previews = [];
  for (const records of [recordsAt(1, 0), recordsAt(70, 25)]) {
    const { admin, visitor } = await shopServer({ records });
    const narrow = await addProduct(admin, 'Arabica', ['090111'], { keywords: ['arabica'] });
    previews.push(
      await Promise.all([1, narrow].map((productId) => visitor.call('productPreview', line({ productId })))),
    );
  }
  expect(previews[0][0].months.map(({ level }) => level)).toEqual([5, 3]);
  expect(previews[0][0].traders.topShares).toHaveLength(5);
  expect(previews[1]).toEqual(previews[0]);
});

it('starts "Set prices" with the present ones, keeps those left blank, and holds members below the list', async () => {
  const { admin } = await shopServer();
  const span = { productId: 1, fromYear: 2024, toYear: 2024, tier: 'list' };
  const now = (more) => admin.call('productCreateByYearDraft', { productId: 1, ...more });
  await admin.call('productCreateByYear', { ...span, annual: 120_000, halfYear: null });
  expect(await now()).toMatchObject({
    fromYear: 2024,
    toYear: 2024,
    annual: 120_000,
    halfYear: 60_000,
    monthly: 15_001,
  });
  expect(await now({ fromYear: 2022 })).toMatchObject({ annual: null, halfYear: 60_000 });

  const member = { ...span, tier: 'individual' };
  const pack = { ...named('Pack'), descriptionEn: 'x', descriptionZh: 'x', price: 100 };
  await admin.call('productCreateByYear', { ...member, annual: 110_000 });
  const refusals = [
    await admin.envelope('productCreateByYear', { ...member, fromYear: 2023, annual: 105_000 }),
    await admin.envelope('productPriceAdd', { productId: 1, year: 2022, tier: 'institutional', monthly: 15_002 }),
    await admin.envelope('packAdd', { ...pack, memberPrice: 101 }),
    await admin.envelope('packEdit', { ...(await admin.call('packAdd', { ...pack, memberPrice: 90 })), price: 80 }),
  ];
  expect(refusals.map(outcome)).toEqual(['aboveListPriceOf', 'aboveListPriceOf', 'aboveListPrice', 'aboveListPrice']);
  expect((await now(member)).annual).toBe(110_000);
  await admin.call('productCreateByYear', { ...span, annual: 90_000 });
  expect((await now(member)).annual).toBe(90_000);
});

it('reads a rate as banks quote it, and refuses one that fits neither way round', async () => {
  const { admin, buyer } = await shopServer();
  for (const rate of [1, 71, 0.014])
    expect(outcome(await admin.envelope('shopRateEdit', { rateId: 1, rate }))).toBe('exchangeRateRequired');
  await admin.call('shopRateEdit', { rateId: 1, rate: 7.1 });
  expect((await admin.call('shopRateGet', { rateId: 1 })).example).toBe(14_085);
  expect((await order(buyer, undefined, { currencyCode: 'USD' })).total).toBe(14_085);
});

it('sells a dataset that has no codes, and no product that takes everything', async () => {
  const { admin, buyer, buy, workspace } = await shopServer();
  await storeRecords(workspace, [{ dataset: 'Pulp', hs: null, date: '2024', reporter: 'BR', flow: 'export' }]);
  await expect
    .poll(async () => (await admin.call('productList', { status: 'proposed' })).rows, PATIENCE)
    .toMatchObject([{ productId: 3, hs: [], datasets: ['Pulp'] }]);
  expect(await admin.call('productCreateByYearDraft', { productId: 3 })).toMatchObject({
    fromYear: 2024,
    annual: null,
  });
  expect(outcome(await admin.envelope('productEdit', { productId: 3, datasets: [] }))).toBe('productTakesAll');
  const productId = await addProduct(admin, 'Wood pulp', undefined, { datasets: ['Pulp'] });
  await buy(buyer, [{ item: line({ productId }) }]);
  expect(await recordsSeenBy(buyer)).toBe(1);
});

it('proposes products for new codes, and sells none until staff say so', async () => {
  const { admin, visitor, workspace } = await shopServer();
  await storeRecords(workspace, [{ hs: '180100', product: 'Cocoa beans' }, { hs: '090190' }]);
  await expect
    .poll(async () => (await admin.call('productList', { status: 'proposed' })).rows, PATIENCE)
    .toMatchObject([{ nameEn: 'Cocoa beans', hs: ['180100'] }]);
  expect(outcome(await visitor.envelope('productDetails', { productId: 3 }))).toBe('productOffShelf');
  expect((await visitor.call('searchProducts')).total).toBe(2);
});

it('takes reviews from buyers alone, and shows no name', async () => {
  const { buyer, buy, visitor } = await shopServer();
  const review = { productId: 1, rating: 4, content: 'Useful' };
  expect(outcome(await buyer.envelope('reviewProduct', review))).toBe('onlyBuyersReview');
  await buy(buyer);
  await buyer.call('reviewProduct', review);
  expect((await visitor.call('productReviews', review)).rows).toMatchObject([{ author: 'b***', rating: 4 }]);
});

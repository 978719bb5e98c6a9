import { expect, it } from 'vitest';
import { outcome } from '../../testing/accounts.ts';
import { storeRecords } from '../../testing/records.ts';
import { PATIENCE, shopServer } from '../../testing/shop.ts';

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
    901: [],
    '%': [],
  };
  for (const [keyword, names] of Object.entries(searches)) expect(await found(keyword), keyword).toEqual(names);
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

import { expect, it } from 'vitest';
import { DAY } from '../../../engine/runtime/clock.ts';
import { outcome, uploadTo } from '../../testing/accounts.ts';
import { named } from '../../testing/office.ts';
import { line, recordsSeenBy, shopServer } from '../../testing/shop.ts';

it('sells a pack, gives its lines and files to the buyer alone, and lets them keep it when it is delisted', async () => {
  const { user, as, visitor, buyer, buy, url, clock } = await shopServer();
  const [editor, other] = [await user('editor', 'editor'), await user('other')];
  const pack = await editor.call('packAdd', {
    ...named('Coffee'),
    descriptionEn: 'Two origins',
    descriptionZh: '两个产地',
    price: 150_000,
  });
  const addLine = (changes) =>
    editor.envelope('packLineAdd', { packId: pack.productPackageId, freqType: 'year', part: 1, ...line(changes) });
  const items = [{ item: { kind: 'pack', ...pack } }];
  expect(outcome(await visitor.envelope('packDetails', pack))).toBe('notFound');
  expect(outcome(await buyer.envelope('buyNow', { items }))).toBe('productOffShelf');
  expect(outcome(await editor.envelope('packPutOnSale', pack))).toBe('packWithoutLines');

  await addLine();
  expect(outcome(await addLine({ freqType: 'quarter' }))).toBe('packLineOverlaps');
  expect(outcome(await addLine({ freqType: 'half', part: 3 }))).toBe('noSuchPart');
  const { data: second } = await addLine({ regionId: 'CO' });
  expect(outcome(await editor.envelope('packPutOnSale', pack))).toBe('lineEmpty');
  await editor.call('packLineEdit', { ...second, regionId: 'VN' });
  await editor.call('packPutOnSale', pack);
  const { data: file } = await uploadTo(
    `${url}/api/file/pack?productPackageId=${pack.productPackageId}`,
    editor,
    '说明.html',
    '<p>Paid for</p>',
  );
  const gets = async (client) => (await (await client.send('packFile', file)).text()).includes('Paid for');
  expect(await visitor.call('topPacks', { currencyCode: 'USD' })).toMatchObject([{ price: 20_580, records: 4 }]);
  expect([
    (await visitor.call('packs', { keyword: '产地' })).total,
    (await visitor.call('packs', { keyword: 'tea' })).total,
  ]).toEqual([1, 0]);
  expect(await gets(buyer)).toBe(false);

  const { total, orderNo } = await buy(buyer, items);
  expect(total).toBe(150_000);
  expect(await recordsSeenBy(buyer)).toBe(4);
  expect([await gets(buyer), await gets(other), await gets(visitor)]).toEqual([true, false, false]);
  expect((await buyer.send('packFile', file)).headers.get('content-type')).toBe('application/octet-stream');
  expect(outcome(await buyer.envelope('buyNow', { items }))).toBe('packAlreadyBought');
  const { heldUntil } = await buyer.call('packDetails', pack);
  expect((await buyer.call('reorder', { orderNo })).shoppingCartIds).toHaveLength(1);
  await buy(buyer, [{ ...items[0], renew: true }]);
  expect((await buyer.call('packDetails', pack)).heldUntil).toBeGreaterThan(heldUntil + 85 * DAY);

  await editor.call('packDelist', pack);
  expect(await visitor.call('topPacks')).toEqual([]);
  expect(outcome(await other.envelope('buyNow', { items }))).toBe('productOffShelf');
  expect(outcome(await editor.envelope('packRemove', pack))).toBe('stillInUse');
  expect([await buyer.call('myPacks'), await gets(buyer)]).toMatchObject([[{ status: 'delisted' }], true]);

  clock.advance(190 * DAY);
  expect(await gets(await as('buyer'))).toBe(false);
});

import { expect, it } from 'vitest';
import { addMonths } from '../../../contract/trade/periods.ts';
import { DAY } from '../../../engine/runtime/clock.ts';
import { outcome } from '../../testing/accounts.ts';
import { named } from '../../testing/office.ts';
import { storeRecords } from '../../testing/records.ts';
import { line, shopServer } from '../../testing/shop.ts';

const shipment = (index, more = {}) => ({
  date: `${addMonths('2022-01', index)}-28`,
  ...{ hs: '090111', reporter: 'BR', flow: 'export', partner: 'US', valueUsd: 777, weightKg: 100 },
  ...more,
});

it('sells a forecast, keeps each publication, and gives its figures to holders alone', async () => {
  // In its 25th month, the price covers too little of the value to count.
  const records = [
    ...Array.from({ length: 25 }, (_, index) => shipment(index)),
    shipment(24, { valueUsd: 9000, weightKg: null }),
  ];
  const { user, as, visitor, buyer, buy, clock, workspace, refund } = await shopServer({ records });
  const editor = await user('editor', 'editor');
  const add = (name, regionId) =>
    editor.call('predictionAdd', {
      ...named(name),
      descriptionEn: name,
      descriptionZh: name,
      productId: 1,
      regionId,
      ieType: 'export',
      horizon: 3,
      price: 50_000,
    });
  const [id, empty] = [await add('Coffee', 'BR'), await add('Elsewhere', 'VN')];
  const items = [{ item: { kind: 'forecast', ...id } }];
  expect(outcome(await buyer.envelope('buyNow', { items }))).toBe('productOffShelf');
  expect(outcome(await editor.envelope('predictionPublish', empty))).toBe('historyTooShort');
  await editor.call('predictionPublish', id);
  expect(outcome(await editor.envelope('predictionPublish', id))).toBe('forecastUpToDate');
  await editor.call('predictionFigureAdd', { ...id, month: '2024-02', value: 8.88 });
  expect(outcome(await editor.envelope('predictionFigureAdd', { ...id, month: '2024-02', value: 1 }))).toBe(
    'alreadyExists',
  );

  const catalogue = await visitor.call('forecasts');
  expect(catalogue.rows).toMatchObject([{ from: '2024-01', to: '2024-03', price: 50_000, heldUntil: null }]);
  expect(JSON.stringify(catalogue)).not.toMatch(/7\.77|8\.88/);
  expect(outcome(await buyer.envelope('forecastDetails', id))).toBe('forecastLocked');
  expect((await visitor.envelope('forecastDetails', id)).code).toBe(401);

  // "Forecast this" sees only the records that the caller holds.
  await buy(buyer, [{ item: line({ year: 2022 }) }]);
  expect((await buyer.envelope('forecastTrend', {})).params.months).toBe(12);
  await buy(buyer, [{ item: line({ year: 2023 }) }]);
  expect((await buyer.call('forecastTrend', { priceBasis: 't', horizon: 1 })).points[0].value).toBeCloseTo(7770, 6);

  const first = await buy(buyer, items);
  const { forecast, staffFigures, card } = await buyer.call('forecastDetails', id);
  expect([forecast.history.length, staffFigures]).toEqual([24, [{ month: '2024-02', value: 8.88 }]]);
  expect(forecast.points[0].value).toBeCloseTo(7.77, 9);
  expect(outcome(await buyer.envelope('buyNow', { items }))).toBe('forecastAlreadyBought');

  await storeRecords(workspace, [shipment(25, { valueUsd: 900 })]);
  await editor.call('predictionPublishAll');
  const { issues, actual } = await buyer.call('forecastDetails', id);
  expect(issues.map(({ points }) => points[0].month)).toEqual(['2024-03', '2024-01']);
  expect([issues[1].points, actual.at(-1)]).toEqual([forecast.points, { month: '2024-02', value: 9 }]);
  expect(outcome(await editor.envelope('predictionRemove', id))).toBe('forecastIsKept');

  // A renewal follows the first term, and moves up when that is refunded.
  await buy(buyer, [{ ...items[0], renew: true }]);
  const heldUntil = async () => (await buyer.call('myForecasts'))[0].heldUntil;
  expect(await heldUntil()).toBeGreaterThan(card.heldUntil + 85 * DAY);
  await refund(first);
  expect(Math.abs((await heldUntil()) - card.heldUntil)).toBeLessThan(4 * DAY);
  clock.advance(100 * DAY);
  expect(outcome(await (await as('buyer')).envelope('forecastDetails', id))).toBe('forecastLocked');
});

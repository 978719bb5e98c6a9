import { expect } from 'vitest';
import { CURRENCIES } from '../../contract/core/money.ts';
import { named, officeServer } from './office.ts';
import { storeRecords } from './records.ts';

export const PATIENCE = { timeout: 60_000 };

const shipment = (date, hs, reporter, exporter, valueUsd) => ({
  date,
  hs,
  reporter,
  flow: 'export',
  partner: 'US',
  exporter,
  importer: `${exporter} Buyer`,
  description: `Sold by ${exporter}`,
  valueUsd,
  weightKg: 10,
});
export const SHIPMENTS = [
  shipment('2024-01-05', '090111', 'BR', 'Secret Alpha', 101),
  shipment('2024-01-09', '090111', 'BR', 'Secret Beta', 102),
  shipment('2024-08-05', '090112', 'BR', 'Secret Alpha', 104),
  shipment('2023-03-05', '090111', 'BR', 'Secret Gamma', 108),
  shipment('2024-02-05', '090111', 'VN', 'Secret Delta', 116),
  shipment('2024-02-05', '090240', 'BR', 'Secret Tea', 132),
];
export const PRICES = { annual: 100_000, halfYear: 60_000, quarterly: 35_000, monthly: 15_001 };

/** A line of coffee: Brazil's exports of 2024, unless told otherwise. */
export const line = (changes = {}) => ({ productId: 1, regionId: 'BR', ieType: 'export', year: 2024, ...changes });

export async function addProduct(admin, name, hs, more = {}) {
  const { productId } = await admin.call('productAdd', {
    ...named(name),
    hs,
    descriptionEn: name,
    descriptionZh: name,
    status: 'onSale',
    ...more,
  });
  await admin.call('productCreateByYear', { productId, fromYear: 2022, toYear: 2024, tier: 'list', ...PRICES });
  return productId;
}

export async function openShop(admin) {
  await addProduct(admin, 'Coffee', ['0901'], { cas: '58-08-2' });
  await addProduct(admin, 'Tea', ['0902']);
  for (const [currency, rate] of [
    ['USD', 0.1372],
    ['EUR', 0.1285],
    ['GBP', 0.11],
  ])
    await admin.call('shopRateAdd', { currency, rate });
  await admin.call('shopSettingsEdit', { settingsId: 1, transferEn: 'Fictional Bank' });
}

/** Buys now, and gives the pending order. */
export async function order(buyer, wishes = [{ item: line() }], more = {}) {
  return buyer.call('createOrder', { ...(await buyer.call('buyNow', { items: wishes })), ...more });
}

export const startPaying = (buyer, { orderNo }, payType) =>
  buyer.call(payType === 'alipay' || payType === 'wechat' ? 'createNative' : 'getPayLink', { orderNo, payType });

export async function lastReference({ db }) {
  return (await db.selectFrom('payment_attempts').select('reference').orderBy('id', 'desc').executeTakeFirstOrThrow())
    .reference;
}

/** A platform with records, two products, a buyer, and simulators for every way to pay. */
export async function shopServer({ records = SHIPMENTS, ...overrides } = {}) {
  const server = await officeServer(overrides);
  const { workspace, simulators } = server;
  await openShop(server.admin);
  await storeRecords(workspace, records);
  const idOf = async ({ orderNo }) =>
    (await workspace.db.selectFrom('orders').select('id').where('order_no', '=', orderNo).executeTakeFirstOrThrow()).id;
  const staff = () => server.as('admin');
  let coupons = 0;

  async function transfer(placed, more = {}) {
    const entry = {
      orderId: await idOf(placed),
      amount: placed.total,
      currencyCode: placed.currencyCode,
      receivedAt: workspace.clock.now(),
      ...more,
    };
    return (await staff()).envelope('orderConfirmPay', entry);
  }

  return {
    ...server,
    buyer: await server.user('buyer'),
    idOf,
    transfer,
    payments: async () => (await (await staff()).call('paymentList', { orderByColumn: 'paymentId' })).rows,
    async refund({ orderNo }) {
      const { rows } = await (await staff()).call('paymentList', { orderNo });
      await (await staff()).call('paymentRefund', { paymentId: rows[0].paymentId });
    },
    /** Starts an online payment, and gives its reference. */
    attempt: async (buyer, placed, payType) => (await startPaying(buyer, placed, payType), lastReference(workspace)),
    async buy(buyer, wishes) {
      const placed = await order(buyer, wishes);
      expect((await transfer(placed)).code).toBe(200);
      return placed;
    },
    async coupon(terms) {
      const usual = {
        ...named(`Coupon ${++coupons}`),
        code: `CODE${coupons}`,
        circulation: 10,
        validUntil: server.clock.now() + 1e10,
        inCentre: true,
        openReceive: true,
      };
      return (await staff()).call('couponAdd', { ...usual, ...terms });
    },
    /** Every provider holds exactly what our books say that it does. */
    async expectBalanced() {
      const booked = await workspace.db.selectFrom('payments').selectAll().execute();
      for (const [method, simulator] of Object.entries(simulators.payments)) {
        for (const currency of CURRENCIES) {
          const ours = booked
            .filter((row) => row.method === method && row.currency === currency)
            .reduce((sum, { amount, refunded }) => sum + amount - refunded, 0);
          expect(ours, `${method} ${currency}`).toBe(simulator.balance(currency));
        }
      }
    },
  };
}

export const recordsSeenBy = async (client) => (await client.call('holdings')).records;

/** Runs an export to its end, and gives the code of its failure, or its count of records. */
export async function exported(client, filter = {}, format = 'csv') {
  const started = await client.envelope('startExport', { request: { kind: 'records', format, filter }, fileName: 'x' });
  if (started.code !== 200) return started.msg.replace('apiMsg.', '');
  await expect.poll(async () => (await client.call('job', started.data)).status, PATIENCE).toMatch(/done|failed/);
  const { error, result } = await client.call('job', started.data);
  return error?.code ?? result.records;
}

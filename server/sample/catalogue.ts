import { both } from '../../contract/platform/kit/index.ts';
import type { DataItem } from '../../contract/shop/orders/index.ts';
import type { Tier } from '../../contract/shop/products/index.ts';
import { DAY } from '../../engine/runtime/clock.ts';
import type { Db } from '../db/index.ts';
import { PRODUCTS, type Sector } from '../../engine/sample/index.ts';
import { recordsOf, type Product } from '../shop/products/index.ts';
import { give } from '../shop/purchases/index.ts';
import { DATASET, type SampleUsers } from './people.ts';

const YEARS = [2020, 2021, 2022, 2023, 2024, 2025];
const SECTORS: Record<Sector, { en: string; zh: string }> = {
  food: both('Food and agriculture', '食品与农产品'),
  chemicals: both('Chemicals', '化工品'),
  materials: both('Raw materials', '原材料'),
  machinery: both('Machinery and electronics', '机械与电子'),
  consumer: both('Consumer goods', '消费品'),
};
const CAS: Record<string, string | undefined> = {
  380893: '1071-83-6',
  380891: '138261-41-3',
  310210: '57-13-6',
  291814: '77-92-9',
  293627: '50-81-7',
  292241: '56-87-1',
  283691: '554-13-2',
  320611: '13463-67-7',
};
const HOT = ['090111', '380893', '850760', '283691', '120190', '640411'];
const ENERGY_TRANSITION = ['850760', '850440', '283691', '740311'];
/** Per cent of the list price. */
const TIERS: Record<Tier, number> = { list: 100, individual: 90, institutionalIndividual: 85, institutional: 75 };

const SAMPLE_DOWNLOADS = 10;
/** Enough to try every format and template. */
const EXTRA_DOWNLOADS = 200;
const BUYER_HOLDS = [
  { hs: '090111', regionId: 'BR', years: [2024, 2025] },
  { hs: '380893', regionId: 'CN', years: [2023, 2024, 2025] },
  { hs: '850760', regionId: 'CN', years: [2025] },
];

async function createProducts(db: Db, created_at: number): Promise<Map<string, Product>> {
  const sectors = Object.values(SECTORS).map(({ en, zh }, index) => ({
    name_en: en,
    name_zh: zh,
    position: index + 1,
  }));
  const categories = await db.insertInto('categories').values(sectors).returningAll().execute();
  const directory = await db
    .insertInto('directories')
    .values({ name_en: 'Energy transition', name_zh: '能源转型', position: 1 })
    .returning('id')
    .executeTakeFirstOrThrow();
  const made = new Map<string, Product>();
  for (const [index, { hs, name, chineseName, sector, grades }] of PRODUCTS.entries()) {
    const product = await db
      .insertInto('products')
      .values({
        name_en: name,
        name_zh: chineseName,
        hs: JSON.stringify([hs]),
        cas: CAS[hs],
        datasets: JSON.stringify([DATASET]),
        category_id: categories.find(({ name_en }) => name_en === SECTORS[sector].en)?.id,
        directory_id: ENERGY_TRANSITION.includes(hs) ? directory.id : null,
        description_en: `Fictional shipment records of ${name.toLowerCase()}, with buyers, sellers, ports, weights and prices. They include: ${grades.join('; ')}.`,
        description_zh: `${chineseName}的虚构逐票贸易记录，包含买方、卖方、口岸、重量和价格，可用于分析市场、寻找供应商和核对价格。`,
        status: 'onSale',
        hot: Number(HOT.includes(hs)),
        created_at,
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    made.set(hs, product);
    const prices = YEARS.flatMap((year, age) =>
      Object.entries(TIERS).map(([tier, percent]) => {
        const annual = (1200 + 240 * age + 200 * (index % 5)) * percent;
        return {
          product_id: product.id,
          year,
          tier: tier as Tier,
          annual,
          half_year: annual * 0.6,
          quarterly: annual * 0.35,
          monthly: annual * 0.15,
        };
      }),
    );
    await db
      .insertInto('product_prices')
      .values(
        prices.map((row) => ({
          ...row,
          half_year: Math.round(row.half_year),
          quarterly: Math.round(row.quarterly),
          monthly: Math.round(row.monthly),
        })),
      )
      .execute();
    await db
      .insertInto('product_attributes')
      .values({
        product_id: product.id,
        name_en: 'Detail',
        name_zh: '数据粒度',
        value_en: 'Single shipments',
        value_zh: '逐票记录',
      })
      .execute();
  }
  return made;
}

async function createOffers(db: Db, now: number, coffeeId: number): Promise<void> {
  const run = { circulation: 1000, in_centre: 1, open_receive: 1, valid_until: now + 365 * DAY };
  await db
    .insertInto('coupons')
    .values([
      { ...run, code: 'WELCOME10', name_en: 'Welcome offer', name_zh: '新客优惠', type: 'discount', percent: 10 },
      {
        ...run,
        code: 'BIG500',
        name_en: 'For large orders',
        name_zh: '大额订单立减',
        type: 'fullReduction',
        currency: 'CNY',
        amount: 50_000,
        threshold: 400_000,
      },
      {
        ...run,
        code: 'COFFEE20',
        name_en: 'Coffee season',
        name_zh: '咖啡季特惠',
        type: 'directReduction',
        currency: 'USD',
        amount: 2000,
        product_ids: JSON.stringify([coffeeId]),
      },
    ])
    .execute();
  await db
    .insertInto('shop_rates')
    .values([
      { currency: 'USD', rate: 0.14 },
      { currency: 'EUR', rate: 0.13 },
      { currency: 'GBP', rate: 0.11 },
    ])
    .execute();
  await db
    .updateTable('shop_settings')
    .set({
      transfer_en: 'Sample Data Ltd (fictional)\nSample Bank, account 0000 0000 0000\nSend no real money.',
      transfer_zh: '示例数据有限公司（虚构）\n示例银行，账号 0000 0000 0000\n请勿汇出真实款项。',
      seller_en: 'Sample Data Ltd (fictional)',
      seller_zh: '示例数据有限公司（虚构）',
    })
    .execute();
  const slides = [
    [
      'Who ships what, to whom, at what price',
      '谁在发货，发给谁，价格几何',
      'Buy only the product, country and period that you need.',
      '按产品、国家和周期购买，只为所需付费。',
      '/eShop',
    ],
    [
      "Brazil's coffee, shipment by shipment",
      '巴西咖啡，逐票呈现',
      'Six years of exporters, buyers, ports and prices.',
      '六年的出口商、买家、口岸与价格。',
      `/eShop/detail?productId=${coffeeId}`,
    ],
    [
      '10% off your first order',
      '首单立享九折',
      'Collect the welcome coupon before you check out.',
      '下单前先领取新客优惠券。',
      '/coupon/collection-center',
    ],
  ] as const;
  await db
    .insertInto('banners')
    .values(
      slides.map(([title_en, title_zh, text_en, text_zh, link], position) => ({
        title_en,
        title_zh,
        text_en,
        text_zh,
        link,
        position,
        module: 'home',
      })),
    )
    .execute();
}

/** The sample's products, prices and coupons, and what its buyer holds. */
export async function createCatalogue(db: Db, now: number, users: SampleUsers): Promise<void> {
  const products = await createProducts(db, now);
  const coffeeId = products.get('090111')?.id ?? 0;
  await createOffers(db, now, coffeeId);
  for (const { hs, regionId, years } of BUYER_HOLDS) {
    const product = products.get(hs);
    if (!product) continue;
    for (const year of years) {
      const item: DataItem = {
        kind: 'data',
        productId: product.id,
        regionId,
        ieType: 'export',
        year,
        freqType: 'year',
        part: 1,
      };
      await give(
        db,
        now,
        { orderId: null, userId: users.buyer },
        {
          kind: 'records',
          item,
          filter: recordsOf(product, item),
          enterpriseId: null,
          seats: 1,
          downloads: SAMPLE_DOWNLOADS,
        },
      );
    }
  }
  await db.insertInto('download_credits').values({ user_id: users.buyer, downloads_left: EXTRA_DOWNLOADS }).execute();
  await db
    .insertInto('reviews')
    .values({
      product_id: coffeeId,
      user_id: users.buyer,
      rating: 5,
      content: 'We found two new exporters within an hour. (A fictional review.)',
      created_at: now,
    })
    .execute();
}

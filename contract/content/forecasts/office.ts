import { z } from 'zod';
import {
  both,
  checked,
  choice,
  count,
  decimal,
  defineResource,
  EVERY_ABILITY,
  key,
  longText,
  optional,
  ref,
  text,
  time,
} from '../../platform/kit/index.ts';
import { delisting, listingFields, listingStatus } from '../../shop/products/listing.ts';
import { FLOW_LABELS } from '../../trade/labels.ts';
import { monthSchema } from '../../trade/query.ts';
import { DEFAULT_HORIZON, horizonSchema } from '../../analysis/forecasting/index.ts';

const list = { folder: 'Content', permission: 'content:forecast', can: EVERY_ABILITY, changes: ['content'] } as const;
const detail = { detail: true } as const;
/** A forecast's track record belongs to one market, so the market cannot change. */
const market = { fixed: true, detail: true } as const;

const form = {
  nameEn: text(both('English name', '英文名称')),
  nameZh: text(both('Chinese name', '中文名称')),
  descriptionEn: longText(both('English description', '英文描述'), detail),
  descriptionZh: longText(both('Chinese description', '中文描述'), detail),
  productId: ref(both('Product', '产品'), market),
  regionId: optional(
    key(both('Reporting country', '申报国'), {
      ...market,
      hint: both('Empty for records that name none.', '留空表示未注明申报国的记录。'),
    }),
  ),
  ieType: choice(both('Flow', '进出口'), FLOW_LABELS, market),
  horizon: checked(count(both('Months ahead', '预测月数'), { initial: DEFAULT_HORIZON, ...detail }), horizonSchema),
  commentaryEn: optional(longText(both('English commentary', '英文点评'), detail)),
  commentaryZh: optional(longText(both('Chinese commentary', '中文点评'), detail)),
  ...listingFields,
};

export const forecastResource = defineResource({
  ...list,
  name: 'prediction',
  path: '/business/pricePrediction/admin',
  title: both('Price forecasts', '价格预测'),
  icon: 'predictive-analysis',
  id: 'forecastId',
  page: (id) => `/prediction?forecastId=${id}`,
  columns: { ...form, status: listingStatus, publishTime: time(both('Last published', '最近发布')) },
  form,
  actions: {
    publish: {
      label: both('Publish', '发布'),
      explanation: both(
        'Forecasts from the records as they are now, and puts it on sale. What is published is kept for the track record.',
        '根据当前记录生成预测并上架。已发布的预测将保留，用于回顾准确性。',
      ),
      fields: {},
    },
    delist: delisting,
    publishAll: {
      label: both('Publish all anew', '全部重新发布'),
      explanation: both(
        'Publishes each forecast on sale whose prices have changed.',
        '重新发布所有价格数据已更新的在售预测。',
      ),
      fields: {},
      whole: true,
    },
  },
});

const figureForm = {
  forecastId: ref(both('Forecast', '预测'), { filter: true, fixed: true }),
  month: checked(
    text(both('Month', '月份'), { hint: both('Such as 2026-03.', '例如 2026-03。'), fixed: true }),
    z
      .string('monthRequired')
      .trim()
      .refine((month) => monthSchema.safeParse(month).success, 'monthRequired'),
  ),
  value: decimal(both('Price (USD/kg)', '价格（美元/千克）')),
};

export const forecastFigureResource = defineResource({
  ...list,
  name: 'predictionFigure',
  path: '/business/pricePrediction/figure/admin',
  title: both("Analysts' own figures", '分析师预测值'),
  icon: 'annotation',
  id: 'figureId',
  columns: figureForm,
  form: figureForm,
  actions: {},
});

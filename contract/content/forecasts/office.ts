import { z } from 'zod';
import {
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
import { TEXTS } from '../../texts/index.ts';

const texts = TEXTS.forecasts.office;

const list = { folder: 'Content', permission: 'content:forecast', can: EVERY_ABILITY, changes: ['content'] } as const;
const detail = { detail: true } as const;
/** A forecast's track record belongs to one market, so the market cannot change. */
const market = { fixed: true, detail: true } as const;

const form = {
  nameEn: text(texts.nameEn),
  nameZh: text(texts.nameZh),
  descriptionEn: longText(texts.descriptionEn, detail),
  descriptionZh: longText(texts.descriptionZh, detail),
  productId: ref(texts.productId, market),
  regionId: optional(key(texts.regionId, { ...market, hint: texts.hints.regionId })),
  ieType: choice(texts.ieType, FLOW_LABELS, market),
  horizon: checked(count(texts.horizon, { initial: DEFAULT_HORIZON, ...detail }), horizonSchema),
  commentaryEn: optional(longText(texts.commentaryEn, detail)),
  commentaryZh: optional(longText(texts.commentaryZh, detail)),
  ...listingFields,
};

export const forecastResource = defineResource({
  ...list,
  name: 'prediction',
  path: '/business/pricePrediction/admin',
  title: texts.titles.forecast,
  icon: 'predictive-analysis',
  id: 'forecastId',
  page: (id) => `/prediction?forecastId=${id}`,
  columns: { ...form, status: listingStatus, publishTime: time(texts.publishTime) },
  form,
  actions: {
    publish: { ...texts.actions.publish, fields: {} },
    delist: delisting,
    publishAll: { ...texts.actions.publishAll, fields: {}, whole: true },
  },
});

const figureForm = {
  forecastId: ref(texts.forecastId, { filter: true, fixed: true }),
  month: checked(
    text(texts.month, { hint: texts.hints.month, fixed: true }),
    z
      .string('monthRequired')
      .trim()
      .refine((month) => monthSchema.safeParse(month).success, 'monthRequired'),
  ),
  value: decimal(texts.value),
};

export const forecastFigureResource = defineResource({
  ...list,
  name: 'predictionFigure',
  path: '/business/pricePrediction/figure/admin',
  title: texts.titles.forecastFigure,
  icon: 'annotation',
  id: 'figureId',
  columns: figureForm,
  form: figureForm,
  actions: {},
});

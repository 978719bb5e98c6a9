import { defineCall } from '../../core/call.ts';
import { querySchema } from '../../trade/query.ts';
import { DEFAULT_HORIZON, forecastSchema, horizonSchema } from './series.ts';

export * from './series.ts';

export const forecastingCalls = {
  forecastTrend: defineCall({
    method: 'POST',
    path: '/business/statistics/forecast',
    summary: "Forecasts the monthly price of the caller's own records",
    access: 'user',
    input: querySchema
      .pick({ filter: true, priceBasis: true, currency: true })
      .extend({ horizon: horizonSchema.default(DEFAULT_HORIZON) }),
    output: forecastSchema,
    reads: ['trade'],
  }),
};

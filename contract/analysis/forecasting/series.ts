import { z } from 'zod';

export const MIN_HISTORY = 24;
export const MAX_HORIZON = 18;
export const DEFAULT_HORIZON = 12;

export const horizonSchema = z
  .int('horizonOutOfRange')
  .min(1, 'horizonOutOfRange')
  .max(MAX_HORIZON, 'horizonOutOfRange');

const observationSchema = z.object({ month: z.string(), value: z.number() });
export type Observation = z.infer<typeof observationSchema>;

const pointSchema = observationSchema.extend({
  lo80: z.number(),
  hi80: z.number(),
  lo95: z.number(),
  hi95: z.number(),
});
export type Point = z.infer<typeof pointSchema>;
export type Estimate = Omit<Point, 'month'>;

/** Mean symmetric errors, in per cent: the method's, and that of "same as last month". */
export const accuracySchema = z.object({ forecasts: z.number(), error: z.number(), naiveError: z.number() });
export type Accuracy = z.infer<typeof accuracySchema>;

const backTestSchema = z.object({
  overall: accuracySchema,
  byDistance: z.array(accuracySchema.extend({ ahead: z.number() })),
});
export type BackTest = z.infer<typeof backTestSchema>;

export const forecastSchema = z.object({
  /** The months that the forecast rests on, oldest first. A month without a reliable price is absent. */
  history: z.array(observationSchema),
  points: z.array(pointSchema),
  backTest: backTestSchema,
});
export type Forecast = z.infer<typeof forecastSchema>;

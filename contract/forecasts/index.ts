import type { Resource } from '../kit/index.ts';

export const forecastCalls = {};
export const forecastResources: Resource[] = [];

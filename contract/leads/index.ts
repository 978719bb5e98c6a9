import type { Resource } from '../kit/index.ts';

export const leadCalls = {};
export const leadResources: Resource[] = [];

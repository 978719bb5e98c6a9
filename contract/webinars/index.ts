import type { Resource } from '../kit/index.ts';

export const webinarCalls = {};
export const webinarResources: Resource[] = [];

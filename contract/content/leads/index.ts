import type { Resource } from '../../platform/kit/index.ts';
import { helpTopicResource } from '../pages/index.ts';
import { activityCalls, activityResource, entryBlankResource } from './activities.ts';
import { customerResource, visitCalls, visitResource } from './customers.ts';
import { dataRequestCalls, dataRequestResource } from './data-requests.ts';
import { demoCalls, demoResource } from './demos.ts';
import { companyContactResource, opportunityCalls } from './opportunities.ts';

export * from './activities.ts';
export * from './contact.ts';
export * from './customers.ts';
export * from './data-requests.ts';
export * from './demos.ts';
export * from './opportunities.ts';
export * from './zones.ts';

export const leadCalls = { ...demoCalls, ...activityCalls, ...dataRequestCalls, ...opportunityCalls, ...visitCalls };

export const leadResources: Resource[] = [
  helpTopicResource,
  customerResource,
  companyContactResource,
  visitResource,
  demoResource,
  activityResource,
  entryBlankResource,
  dataRequestResource,
];

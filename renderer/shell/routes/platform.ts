import { page, type Area } from './page.ts';

const system = () => import('../../platform/system/index.ts');

export const platformArea = (): Area => ({
  sidebar: [
    page('message-center', () => import('../../platform/messages/index.ts'), 'MessageCentrePage'),
    page('api-docs', () => import('../../platform/api-docs/index.ts'), 'ApiDocsPage'),
    page('admin/:name', () => import('../../platform/kit/index.ts'), 'ResourcePage'),
  ],
  column: [
    page('test', system, 'ConnectionPage'),
    page('test/skeleton-test', system, 'LoadingStatesPage'),
    page('sample-inbox', () => import('../sample/index.ts'), 'InboxPage'),
  ],
});

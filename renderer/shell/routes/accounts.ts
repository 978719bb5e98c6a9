import { page, type Area } from './page.ts';

const auth = () => import('../../accounts/auth/index.ts');
const diagnostics = () => import('../../platform/system/index.ts');
const profile = () => import('../../accounts/profile/index.ts');
const service = () => import('../../content/service/index.ts');

export const accountsArea = (): Area => ({
  sidebar: [
    page('personal-information', profile, 'ProfilePage'),
    page('personal-information/index_v1', profile, 'ProfilePage'),
    page('message-center', () => import('../../platform/messages/index.ts'), 'MessageCentrePage'),
    page('feedback', service, 'FeedbackPage'),
    page('api-docs', () => import('../../platform/api-docs/index.ts'), 'ApiDocsPage'),
    page('admin/sign-in', auth, 'SignInSettingsPage'),
    page('admin/:name', () => import('../../platform/kit/index.ts'), 'ResourcePage'),
  ],
  column: [
    page('test', diagnostics, 'ConnectionPage'),
    page('test/skeleton-test', diagnostics, 'LoadingStatesPage'),
    page('sample-inbox', () => import('../sample/index.ts'), 'InboxPage'),
  ],
  card: [
    page('sign-in', auth, 'SignInPage'),
    page('set-token', auth, 'SetTokenPage'),
    page('contact-us', service, 'ContactPage'),
    page('register', auth, 'RegisterPage'),
    page('register-v1', auth, 'RegisterPage'),
    page('reset-password', auth, 'ResetPasswordPage'),
    page('initialize-password', auth, 'InitializePasswordPage'),
  ],
});

import { page, type Area } from './page.ts';

const auth = () => import('../../features/auth/index.ts');
const diagnostics = () => import('../../features/diagnostics/index.ts');
const profile = () => import('../../features/profile/index.ts');
const service = () => import('../../features/service/index.ts');

export const accountsArea = (): Area => ({
  sidebar: [
    page('personal-information', profile, 'ProfilePage'),
    page('personal-information/index_v1', profile, 'ProfilePage'),
    page('message-center', () => import('../../features/messages/index.ts'), 'MessageCentrePage'),
    page('feedback', service, 'FeedbackPage'),
    page('api-docs', () => import('../../features/api-docs/index.ts'), 'ApiDocsPage'),
    page('admin/sign-in', auth, 'SignInSettingsPage'),
    page('admin/:name', () => import('../../features/kit/index.ts'), 'ResourcePage'),
  ],
  column: [
    page('test', diagnostics, 'ConnectionPage'),
    page('test/skeleton-test', diagnostics, 'LoadingStatesPage'),
    page('sample-inbox', () => import('../../features/sample/index.ts'), 'InboxPage'),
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

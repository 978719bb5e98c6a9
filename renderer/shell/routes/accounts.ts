import { page, type Area } from './page.ts';

const auth = () => import('../../accounts/auth/index.ts');
const profile = () => import('../../accounts/profile/index.ts');

export const accountsArea = (): Area => ({
  sidebar: [
    page('personal-information', profile, 'ProfilePage'),
    page('personal-information/index_v1', profile, 'ProfilePage'),
    page('my-collection', () => import('../../accounts/favourites/index.ts'), 'FavouritesPage'),
    page('admin/sign-in', auth, 'SignInSettingsPage'),
  ],
  card: [
    page('sign-in', auth, 'SignInPage'),
    page('set-token', auth, 'SetTokenPage'),
    page('register', auth, 'RegisterPage'),
    page('register-v1', auth, 'RegisterPage'),
    page('reset-password', auth, 'ResetPasswordPage'),
    page('initialize-password', auth, 'InitializePasswordPage'),
  ],
});

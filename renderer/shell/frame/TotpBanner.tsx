import { useTranslation } from 'react-i18next';
import { AppLink } from '../../client/navigation.tsx';
import { useUserInfo } from '../../client/session.ts';

export function TotpBanner() {
  const { t } = useTranslation();
  if (!useUserInfo().data?.mustSetUpTotp) return null;
  return (
    <aside className="sample-banner" role="alert">
      {t('profile.totp.required')}
      <AppLink to="/personal-information">{t('profile.totp.setUp')}</AppLink>
    </aside>
  );
}

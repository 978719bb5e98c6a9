import { useTranslation } from 'react-i18next';
import { host } from '../../client/host/index.ts';
import { useAssistance } from '../../client/assistance.ts';
import { setConsent } from '../../client/consent.ts';
import { AppLink } from '../../client/navigation.tsx';
import { useWorkspaceInfo } from '../../client/workspace.ts';

const SERVICES = [
  { path: '/schedule', key: 'demo' },
  { path: '/trial', key: 'trial' },
  { path: '/collect', key: 'request' },
  { path: '/activity-registration', key: 'activities' },
  { path: '/company-news', key: 'companyNews' },
] as const;

const LINKS = [
  { path: '/contact-us', key: 'contact' },
  { path: '/frequently-asked-question', key: 'faq' },
  { path: '/term-of-service', key: 'terms' },
  { path: '/privacy-policy', key: 'privacy' },
  { path: '/cookie-terms-of-use', key: 'cookies' },
  { path: '/disclaimer', key: 'disclaimer' },
] as const;

export function ShopFooter() {
  const { t } = useTranslation();
  const credit = useAssistance()?.locationCredit;
  if (!useWorkspaceInfo()?.accounts) return null;
  return (
    <footer className="shop-footer">
      {SERVICES.map(({ path, key }) => (
        <AppLink key={path} to={path}>
          {t(`leads.footer.${key}`)}
        </AppLink>
      ))}
      {LINKS.map(({ path, key }) => (
        <AppLink key={path} to={path}>
          {t(`shop.footer.${key}`)}
        </AppLink>
      ))}
      {host.kind === 'browser' && (
        <button type="button" className="text-button" onClick={() => setConsent(null)}>
          {t('leads.consent.choices')}
        </button>
      )}
      {credit && (
        <a href={credit} target="_blank" rel="noreferrer">
          {t('leads.footer.locationCredit', { publisher: new URL(credit).hostname })}
        </a>
      )}
    </footer>
  );
}

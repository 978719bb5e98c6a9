import { useTranslation } from 'react-i18next';
import { AppLink } from '../navigation.tsx';
import { useWorkspaceInfo } from '../workspace.ts';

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
  if (!useWorkspaceInfo()?.accounts) return null;
  return (
    <footer className="shop-footer">
      {LINKS.map(({ path, key }) => (
        <AppLink key={path} to={path}>
          {t(`shop.footer.${key}`)}
        </AppLink>
      ))}
    </footer>
  );
}

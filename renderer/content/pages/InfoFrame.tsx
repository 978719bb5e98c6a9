import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { LEGAL_PAGES } from '../../../contract/content/pages/index.ts';
import { AppLink, usePagePath } from '../../client/navigation.tsx';
import { useDocumentTitle } from '../../ui/Page.tsx';

const PAGES = ['frequently-asked-question', ...LEGAL_PAGES, 'contact-us'] as const;

/** A text to read, beside the links to its fellows. */
export function InfoFrame({ title, children }: { title: string; children: ReactNode }) {
  const { t } = useTranslation();
  const path = usePagePath();
  useDocumentTitle(title);
  return (
    <div className="info-page">
      <nav aria-label={t('pages.about')}>
        {PAGES.map((page) => (
          <AppLink key={page} to={`/${page}`} aria-current={path === `/${page}` ? 'page' : undefined}>
            {t(`pages.names.${page}`)}
          </AppLink>
        ))}
      </nav>
      <article className="panel">
        <h1>{title}</h1>
        {children}
      </article>
    </div>
  );
}

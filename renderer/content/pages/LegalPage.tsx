import { Callout } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { LEGAL_PAGES } from '../../../contract/content/pages/index.ts';
import { useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { usePagePath } from '../../client/navigation.tsx';
import { formatDate } from '../../client/format.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { InfoFrame } from './InfoFrame.tsx';
import { Paragraphs } from './Paragraphs.tsx';

export function LegalPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const path = usePagePath().toLowerCase();
  const slug = LEGAL_PAGES.find((one) => path === `/${one}`) ?? LEGAL_PAGES[0];
  const page = useCall('readLegalPage', { slug }, { quiet: true });
  return (
    <InfoFrame title={page.data?.title[locale] ?? t(`pages.names.${slug}`)}>
      <Loaded call={page}>
        {({ content, updateTime }) => (
          <>
            {updateTime === null ? (
              <Callout intent="warning">{t('pages.defaultText')}</Callout>
            ) : (
              <p className="muted">{t('pages.updated', { date: formatDate(updateTime) })}</p>
            )}
            <Paragraphs text={content[locale]} heading="h2" />
          </>
        )}
      </Loaded>
    </InfoFrame>
  );
}

import './consent.css';
import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { setConsent, useConsent, usePageAccessLog } from '../../client/consent.ts';
import { AppLink } from '../../client/navigation.tsx';

/** Asks for consent, and logs pages once it has it. It is a row of the frame, so it covers nothing. */
export function ConsentBar() {
  const { t } = useTranslation();
  usePageAccessLog();
  if (useConsent()) return null;
  return (
    <section className="consent-bar" aria-label={t('leads.consent.choices')}>
      <p>
        {t('leads.consent.question')} <AppLink to="/cookie-terms-of-use">{t('leads.consent.more')}</AppLink>
      </p>
      <Button size="small" text={t('leads.consent.necessary')} onClick={() => setConsent('necessary')} />
      <Button size="small" text={t('leads.consent.all')} onClick={() => setConsent('all')} />
    </section>
  );
}

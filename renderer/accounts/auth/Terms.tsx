import type { ReactNode } from 'react';
import { Trans } from 'react-i18next';
import { useLocale } from '../../client/i18n.ts';
import { withLocale } from '../../../contract/core/locale-path.ts';
import { host } from '../../client/host/index.ts';

/** Opens beside the form, so that what was typed stays. */
function LegalLink({ page, children }: { page: string; children?: ReactNode }) {
  const path = withLocale(page, useLocale());
  return (
    <a
      className="in-sentence"
      href={path}
      onClick={(event) => {
        event.preventDefault();
        host.openWindow(path);
      }}
    >
      {children}
    </a>
  );
}

export function Terms({ sentence }: { sentence: 'auth.agree' | 'auth.ssoTerms' | 'auth.agreeToPrivacy' }) {
  const links = {
    terms: <LegalLink page="/term-of-service" />,
    privacy: <LegalLink page="/privacy-policy" />,
    cookies: <LegalLink page="/cookie-terms-of-use" />,
  };
  return <Trans i18nKey={sentence} components={links} />;
}

import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { toastFailure } from '../../client/toast.ts';
import { Terms } from './Terms.tsx';
import { startSso } from './sso.ts';
import type { Finish } from './ways.ts';

export function SsoButton({ finish }: { finish: Finish }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const sso = useCall('signInWays', {}).data?.sso;
  if (!sso) return null;
  return (
    <>
      <p className="auth-or">{t('auth.or')}</p>
      <Button
        fill
        icon="key"
        text={t('auth.continueWith', sso)}
        onClick={() => void finish(startSso(locale)).catch(toastFailure)}
      />
      <p className="auth-note">
        <Terms sentence="auth.ssoTerms" />
      </p>
    </>
  );
}

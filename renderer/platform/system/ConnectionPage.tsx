import { Button, Callout } from '@blueprintjs/core';
import { useCallback, useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { WorkspaceInfo } from '../../../contract/platform/system/index.ts';
import { failureOf, type Failure } from '../../client/failure.ts';
import { submitCall } from '../../client/api/index.ts';
import { useUserInfo } from '../../client/session.ts';
import { formatNumber } from '../../client/format.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';

interface Check {
  data?: WorkspaceInfo & { milliseconds: number };
  failure?: Failure;
}

async function check(): Promise<Check> {
  const started = performance.now();
  try {
    return { data: { ...(await submitCall('workspaceInfo', {})), milliseconds: performance.now() - started } };
  } catch (error) {
    return { failure: failureOf(error) };
  }
}

export function ConnectionPage() {
  const { t } = useTranslation();
  const user = useUserInfo().data?.user;
  const [{ data, failure }, setCheck] = useState<Check>({});
  const refetch = useCallback(() => void check().then(setCheck), []);
  useEffect(refetch, [refetch]);
  const actions = (
    <>
      <LinkButton to="/test/skeleton-test" variant="minimal" text={t('diagnostics.states')} />
      <Button icon="refresh" text={t('diagnostics.again')} onClick={refetch} />
    </>
  );
  return (
    <Page title={t('diagnostics.title')} actions={actions}>
      <Loaded call={{ data, failure, refetch }}>
        {({ version, mode, milliseconds }) => (
          <div className="panel padded">
            <Callout intent="success" role="status">
              {t('diagnostics.answered', { milliseconds: formatNumber(milliseconds) })}
            </Callout>
            <dl className="facts">
              <dt>{t('diagnostics.version')}</dt>
              <dd>{version}</dd>
              <dt>{t('diagnostics.workspace')}</dt>
              <dd>{t(`diagnostics.modes.${mode}`)}</dd>
              <dt>{t('diagnostics.account')}</dt>
              <dd>{user?.userName ?? t('diagnostics.visitor')}</dd>
              <dt>{t('diagnostics.zone')}</dt>
              <dd>{Intl.DateTimeFormat().resolvedOptions().timeZone}</dd>
            </dl>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

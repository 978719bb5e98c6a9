import { Button } from '@blueprintjs/core';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { isRouteErrorResponse, useRouteError } from 'react-router';
import { LinkButton } from './LinkButton.tsx';
import { useDocumentTitle } from './Page.tsx';
import { claimReload } from '../client/reload-guard.ts';
import { markFailure } from './mark-failure.ts';

function StatusPage({ status }: { status: number }) {
  const { t } = useTranslation();
  const text = status === 404 ? t('frame.pageNotFound') : t('frame.pageFailed');
  useDocumentTitle(text);
  return (
    <div
      className="state status-page"
      data-failed={status !== 404 || undefined}
      ref={status === 404 ? undefined : markFailure}
    >
      <p className="status-code">{status}</p>
      <h1>{text}</h1>
      <div className="state-actions">
        <LinkButton to="/" intent="primary" icon="home" text={t('frame.returnHome')} />
        {status !== 404 && <Button icon="refresh" text={t('frame.reload')} onClick={() => location.reload()} />}
      </div>
    </div>
  );
}

export function NotFoundPage() {
  return <StatusPage status={404} />;
}

export function ErrorPage() {
  const error = useRouteError();
  useEffect(() => {
    if (claimReload(error, Date.now())) location.reload();
  }, [error]);
  return <StatusPage status={isRouteErrorResponse(error) ? error.status : 500} />;
}

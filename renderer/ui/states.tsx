import { Button, Icon, Spinner, type IconName } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { failureText, type Failure } from '../client/failure.ts';
import { I18N, useLocale } from '../client/i18n.ts';
import { localeOfPath } from '../../contract/core/locale-path.ts';
import { markFailure } from './mark-failure.ts';

export function LoadingState() {
  // Also shown before any route, and so any language provider, is there.
  const label = I18N[localeOfPath(location.pathname)].t('common.loading');
  return (
    <div className="state state-loading">
      <Spinner size={28} aria-label={label} />
    </div>
  );
}

interface EmptyStateProps {
  icon: IconName;
  title: string;
  /** Says what to do next. */
  description?: string;
  /** Buttons. */
  children?: ReactNode;
}

export function EmptyState({ icon, title, description, children }: EmptyStateProps) {
  return (
    <div className="state">
      <span className="state-icon">
        <Icon icon={icon} size={20} />
      </span>
      <h2>{title}</h2>
      {description && <p>{description}</p>}
      {children && <div className="state-actions">{children}</div>}
    </div>
  );
}

export function FailedState({ failure, onRetry }: { failure: Failure; onRetry: () => void }) {
  const { t } = useTranslation();
  const locale = useLocale();
  return (
    <div className="state-failed" role="alert" data-failed ref={markFailure}>
      <EmptyState icon="error" title={t('common.failedTitle')} description={failureText(failure, locale)}>
        <Button icon="refresh" text={t('common.retry')} onClick={onRetry} />
      </EmptyState>
    </div>
  );
}

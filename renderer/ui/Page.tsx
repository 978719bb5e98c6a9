import { useEffect, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useWorkspaceInfo } from '../client/workspace.ts';
import { roveAcross } from './roving-focus.ts';

export function useDocumentTitle(title: string): void {
  const { t } = useTranslation();
  const app = useWorkspaceInfo()?.sample ? t('common.sampleAppName') : t('common.appName');
  useEffect(() => {
    document.title = `${title} – ${app}`;
  }, [title, app]);
}

interface PageProps {
  title: string;
  /** What the page shows now. It stands beside the title, and in the window's. */
  subject?: string;
  actions?: ReactNode;
  /** The page's first tab stop. */
  skipLink?: ReactNode;
  children: ReactNode;
}

export function Page({ title, subject, actions, skipLink, children }: PageProps) {
  useDocumentTitle(subject ? `${title} · ${subject}` : title);
  return (
    <div className="page">
      {skipLink}
      <header className="page-header">
        <h1 className="ellipsis">{title}</h1>
        <p className="page-subject ellipsis">{subject}</p>
        <div ref={roveAcross} className="toolbar" role="toolbar">
          {actions}
        </div>
      </header>
      {children}
    </div>
  );
}

export interface PanelProps {
  title: string;
  /** A quiet remark after the title. */
  hint?: ReactNode;
  actions?: ReactNode;
  footer?: ReactNode;
  className?: string;
  /** Dims the content while its successor loads. */
  busy?: boolean;
  children: ReactNode;
}

export function Panel({ title, hint, actions, footer, className = '', busy, children }: PanelProps) {
  return (
    <section className={`panel ${className}`} aria-label={title} aria-busy={busy}>
      <header className="panel-header">
        <h2>{title}</h2>
        <span className="panel-hint ellipsis">{hint}</span>
        <div ref={roveAcross} className="toolbar" role="toolbar">
          {actions}
        </div>
      </header>
      <div className="panel-body">{children}</div>
      {footer && <footer className="panel-footer">{footer}</footer>}
    </section>
  );
}

import './welcome.css';
import { Button, Icon, type IconName } from '@blueprintjs/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { DEFAULT_WORKSPACE_ID, SAMPLE_WORKSPACE_ID } from '../../../contract/desktop/index.ts';
import { order, showPanel } from '../../client/desktop-hooks.ts';
import logo from '../../ui/logo.svg';
import { useDocumentTitle } from '../../ui/Page.tsx';

const CHOICES = [
  {
    name: 'getData',
    icon: 'cloud-download',
    choose: () => order('openWorkspace', { id: DEFAULT_WORKSPACE_ID, path: '/my-database/get-data' }),
  },
  {
    name: 'import',
    icon: 'import',
    choose: () => order('openWorkspace', { id: DEFAULT_WORKSPACE_ID, path: '/my-database/import' }),
  },
  { name: 'sample', icon: 'lab-test', choose: () => order('openWorkspace', { id: SAMPLE_WORKSPACE_ID }) },
  { name: 'connect', icon: 'cloud', choose: () => showPanel('connect') },
] as const satisfies { name: string; icon: IconName; choose: () => void }[];

/** The first start. `corner` holds the choices of language and theme. */
export function Welcome({ corner }: { corner: ReactNode }) {
  const { t } = useTranslation();
  useDocumentTitle(t('welcome.title'));
  return (
    <main className="welcome">
      <div className="welcome-corner">{corner}</div>
      <img src={logo} alt="" width={64} height={64} />
      <h1>{t('welcome.heading')}</h1>
      <p className="muted">{t('welcome.lead')}</p>
      <div className="welcome-choices">
        {CHOICES.map(({ name, icon, choose }) => (
          <button key={name} type="button" onClick={choose}>
            <span className="state-icon">
              <Icon icon={icon} size={20} />
            </span>
            <strong>{t(`welcome.${name}.title`)}</strong>
            <span className="muted">{t(`welcome.${name}.text`)}</span>
          </button>
        ))}
      </div>
      <Button variant="minimal" icon="folder-open" text={t('welcome.others')} onClick={() => showPanel('workspaces')} />
    </main>
  );
}

import { Classes, ProgressBar } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Page, Panel } from '../../ui/Page.tsx';
import { EmptyState, LoadingState } from '../../ui/states.tsx';

const LINE_WIDTHS = ['40%', '100%', '90%', '65%'];

/** What the app shows while it waits, to check on a device without slowing its connection. */
export function LoadingStatesPage() {
  const { t } = useTranslation();
  return (
    <Page
      title={t('diagnostics.states')}
      actions={<LinkButton to="/test" variant="minimal" text={t('diagnostics.title')} />}
    >
      <div className="card-grid">
        <Panel title={t('diagnostics.waiting')}>
          <LoadingState />
        </Panel>
        <Panel title={t('diagnostics.skeleton')}>
          <div className="stack padded" aria-hidden>
            {LINE_WIDTHS.map((width) => (
              <div key={width} className={Classes.SKELETON} style={{ width, height: 14 }} />
            ))}
          </div>
        </Panel>
        <Panel title={t('diagnostics.job')}>
          <div className="padded">
            <ProgressBar intent="primary" aria-label={t('diagnostics.job')} />
          </div>
        </Panel>
        <Panel title={t('diagnostics.empty')}>
          <EmptyState icon="th-list" title={t('kit.empty')} />
        </Panel>
      </div>
    </Page>
  );
}

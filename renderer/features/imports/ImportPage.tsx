import { Button, Callout, ProgressBar, Tag } from '@blueprintjs/core';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { IMPORT_STAGES } from '../../../contract/imports/index.ts';
import { isOneOf } from '../../../contract/trade/fields.ts';
import { failureText } from '../../app/api/index.ts';
import { useLocale } from '../../app/i18n.ts';
import { useWorkspaceInfo } from '../../app/workspace.ts';
import { onPendingFiles, takePendingFiles } from '../../host/index.ts';
import { formatBytes, formatNumber, formatPercent } from '../../ui/format.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Page } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { chosenFiles } from './chosen-files.ts';
import { DropTarget, DropZone, PickButton } from './DropZone.tsx';
import './imports.css';
import { Outcome } from './Outcome.tsx';
import { Review } from './Review.tsx';
import * as wizard from './wizard.ts';

const UPLOADS_SHOWN = 40;

function Progress({ work: { step, progress, detail } }: { work: wizard.Work }) {
  const { t } = useTranslation();
  const stage = detail !== null && step !== 'uploading' && isOneOf(IMPORT_STAGES, detail);
  const text = stage ? t(`imports.stages.${detail}`) : t(`imports.steps.${step}`, { file: detail ?? '' });
  return (
    <div className="import-progress" role="status">
      <span className="ellipsis">{text}</span>
      <ProgressBar value={progress} intent="primary" stripes={false} aria-label={text} />
      <span className="number">{formatPercent(progress, 0)}</span>
      <Button text={t('common.cancel')} onClick={wizard.cancel} />
    </div>
  );
}

function ActionBar({ state: { work, report, isCurrent, uploads } }: { state: wizard.WizardState }) {
  const { t } = useTranslation();
  const records = report?.summary?.records ?? 0;
  const hint = !isCurrent ? 'notChecked' : !report?.ready ? 'answerFirst' : records > 0 ? 'nothingYet' : 'nothingNew';
  return (
    <div className="import-actions panel">
      {work ? <Progress work={work} /> : <span className="muted">{t(`imports.${hint}`)}</span>}
      {!work && !isCurrent && <Button icon="refresh" text={t('imports.checkAgain')} onClick={wizard.preview} />}
      <Button
        intent="primary"
        icon="import"
        data-testid="start-import"
        text={
          report?.ready && records > 0
            ? t('imports.importRecords', { count: records })
            : t('imports.importFiles', { count: Math.max(1, uploads.length) })
        }
        disabled={work !== undefined || !isCurrent || !report?.ready || records === 0}
        onClick={wizard.startImport}
      />
    </div>
  );
}

function Draft({ state }: { state: wizard.WizardState }) {
  const { t } = useTranslation();
  const { uploads, work, report, settings, isCurrent } = state;
  const isLocked = work !== undefined && work.step !== 'previewing';
  return (
    <>
      <div className="toolbar">
        {uploads.slice(0, UPLOADS_SHOWN).map((upload) => (
          <Tag
            key={upload.id}
            minimal
            size="large"
            icon="document"
            className="import-upload"
            onRemove={isLocked ? undefined : () => wizard.removeUpload(upload)}
          >
            {upload.name} <span className="muted">{formatBytes(upload.size)}</span>
          </Tag>
        ))}
        {uploads.length > UPLOADS_SHOWN &&
          t('imports.moreFiles', { more: formatNumber(uploads.length - UPLOADS_SHOWN) })}
      </div>
      <div className="import-review" inert={isLocked} aria-busy={!isCurrent}>
        {report && <Review report={report} settings={settings} />}
      </div>
      <ActionBar state={state} />
    </>
  );
}

export function ImportPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const state = wizard.useWizard();
  const isSample = useWorkspaceInfo()?.sample;
  const { uploads, work, failure, outcome, settings } = state;
  const hasDraft = uploads.length > 0 || work !== undefined;

  useEffect(() => {
    if (isSample !== false) return;
    const take = (): void => wizard.addFiles(chosenFiles(takePendingFiles()));
    take();
    return onPendingFiles(take);
  }, [isSample]);

  if (isSample) {
    return (
      <Page title={t('imports.title')}>
        <EmptyState icon="lab-test" title={t('imports.sampleTitle')} description={t('imports.sampleHint')} />
      </Page>
    );
  }
  const actions = hasDraft ? (
    <>
      <PickButton text={t('imports.addFiles')} disabled={work?.step === 'importing'} />
      <Button text={t('imports.startOver')} disabled={work?.step === 'importing'} onClick={wizard.startOver} />
    </>
  ) : (
    <LinkButton variant="minimal" icon="history" to="/my-database/imports" text={t('imports.history.title')} />
  );
  return (
    <DropTarget>
      <Page title={t('imports.title')} actions={actions}>
        {failure && (
          <Callout intent="danger" compact role="alert" className="import-callout">
            <p>{failureText(failure, locale)}</p>
            {Object.keys(settings.overrides).length > 0 && (
              <Button size="small" text={t('imports.forgetCorrections')} onClick={wizard.forgetCorrections} />
            )}
          </Callout>
        )}
        {hasDraft ? <Draft state={state} /> : outcome ? <Outcome report={outcome} /> : <DropZone />}
      </Page>
    </DropTarget>
  );
}

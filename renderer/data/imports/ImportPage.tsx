import { Button, Callout, ProgressBar, Tag } from '@blueprintjs/core';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { useSearchParams } from 'react-router';
import { IMPORT_STAGES } from '../../../contract/data/imports/index.ts';
import { isOneOf } from '../../../contract/trade/fields.ts';
import { failureText } from '../../client/failure.ts';
import { useLocale } from '../../client/i18n.ts';
import { useUserInfo } from '../../client/session.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';
import { desktop, onPendingFiles, takePendingFiles } from '../../client/host/index.ts';
import { formatBytes, formatNumber, formatPercent } from '../../client/format.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Page } from '../../ui/Page.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { chosenFiles } from './chosen-files.ts';
import { DropTarget, DropZone, PickButton } from './DropZone.tsx';
import './imports.css';
import { Outcome } from './Outcome.tsx';
import { RatesLoaded } from './rate-loading.tsx';
import { RatesOffer } from './RatesOffer.tsx';
import { Review } from './Review.tsx';
import * as wizard from './wizard.ts';

const UPLOADS_SHOWN = 40;
const UNSENT_NAMED = 5;

function Progress({ work: { step, progress, detail, isCut } }: { work: wizard.Work }) {
  const { t } = useTranslation();
  const stage = detail !== null && step !== 'uploading' && isOneOf(IMPORT_STAGES, detail);
  const doing = stage ? t(`imports.stages.${detail}`) : t(`imports.steps.${step}`, { file: detail ?? '' });
  const text = isCut ? t(step === 'importing' ? 'imports.cutWhileImporting' : 'imports.cut') : doing;
  return (
    <div className="import-progress" role="status" data-cut={isCut}>
      <span className="ellipsis">{text}</span>
      <ProgressBar value={progress} intent={isCut ? 'warning' : 'primary'} stripes={false} aria-label={text} />
      <span className="number">{formatPercent(progress, 0)}</span>
      <Button text={t('common.cancel')} onClick={wizard.cancel} />
    </div>
  );
}

function hintOf(state: wizard.WizardState) {
  if (state.job?.step === 'importing') return 'endUnknown';
  if (state.uploads.some(({ id }) => state.holdsRates[id])) return 'answerFirst';
  if (!state.isCurrent) return 'notChecked';
  if (!state.report?.ready) return 'answerFirst';
  return wizard.isReady(state) ? 'nothingYet' : 'nothingNew';
}

function ActionBar({ state }: { state: wizard.WizardState }) {
  const { t } = useTranslation();
  const { work, job, report, isCurrent, isCorrecting, importsNext, typing, uploads } = state;
  const records = report?.summary?.records ?? 0;
  // Leaving a field checks the files again, and that must not swallow the click that left it.
  const takesClick = work ? isCorrecting : !job && (wizard.isReady(state) || (isCurrent && typing > 0));
  return (
    <div className="import-actions panel">
      {work ? <Progress work={work} /> : <span className="muted">{t(`imports.${hintOf(state)}`)}</span>}
      {!work && (job ?? !isCurrent) && <Button icon="refresh" text={t('imports.checkAgain')} onClick={wizard.resume} />}
      <Button
        intent="primary"
        icon="import"
        data-testid="start-import"
        text={
          report?.ready && records > 0
            ? t('imports.importRecords', { count: records })
            : t('imports.importFiles', { count: Math.max(1, uploads.length) })
        }
        loading={importsNext}
        disabled={!takesClick}
        onClick={wizard.startImport}
      />
    </div>
  );
}

function Draft({ state }: { state: wizard.WizardState }) {
  const { t } = useTranslation();
  const { uploads, work, job, report, settings, answers, holdsRates, isCurrent } = state;
  // The job ends a moment before the work, and unlocking for that moment would restyle the whole review.
  const isLocked = work?.step === 'uploading' || work?.step === 'importing' || job?.step === 'importing';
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
        {uploads.map((upload) => holdsRates[upload.id] && <RatesOffer key={upload.id} upload={upload} />)}
        {report && <Review {...{ report, settings, answers, uploads, holdsRates }} />}
      </div>
      <ActionBar state={state} />
    </>
  );
}

export function ImportPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const userId = useUserInfo().data?.user.userId;
  const state = wizard.useWizard([desktop?.state().workspace?.id, userId].join('.'));
  const [params, setParams] = useSearchParams();
  const followed = Number(params.get('followed'));
  const isSample = useWorkspaceInfo()?.sample;
  const { uploads, work, job, outcome, settings, holdsRates, loadedRates, unsent } = state;
  // That a table of rates is no trade file goes without saying.
  const failure = uploads.length === 1 && uploads.every(({ id }) => holdsRates[id]) ? undefined : state.failure;
  const isImporting = job?.step === 'importing';
  const hasDraft = uploads.length > 0 || work !== undefined;

  useEffect(() => {
    if (isSample !== false) return;
    const take = (): void => wizard.addFiles(chosenFiles(takePendingFiles()));
    take();
    return onPendingFiles(take);
  }, [isSample]);

  useEffect(() => {
    if (!followed || userId === undefined) return;
    wizard.addFollowedFile(followed);
    setParams({}, { replace: true });
  }, [followed, userId, setParams]);

  if (isSample) {
    return (
      <Page title={t('imports.title')}>
        <EmptyState icon="lab-test" title={t('imports.sampleTitle')} description={t('imports.sampleHint')} />
      </Page>
    );
  }
  const actions = hasDraft ? (
    <>
      <PickButton text={t('imports.addFiles')} disabled={isImporting} />
      <Button text={t('imports.startOver')} disabled={isImporting} onClick={wizard.startOver} />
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
            {Object.keys(settings.overrides).length > 0 && !isImporting && (
              <Button size="small" text={t('imports.forgetCorrections')} onClick={wizard.forgetCorrections} />
            )}
          </Callout>
        )}
        {unsent.length > 0 && work?.step !== 'uploading' && !isImporting && (uploads.length > 0 || !failure) && (
          <Callout intent="warning" compact className="import-callout" data-testid="import-unsent">
            {t('imports.unsent', {
              count: unsent.length,
              files: unsent.slice(0, UNSENT_NAMED).join(', ') + (unsent.length > UNSENT_NAMED ? '…' : ''),
            })}
          </Callout>
        )}
        {loadedRates && (
          <RatesLoaded loaded={loadedRates}>
            <LinkButton size="small" to="/my-database/rates" text={t('imports.rates.see')} />
          </RatesLoaded>
        )}
        {hasDraft ? <Draft state={state} /> : outcome ? <Outcome report={outcome} /> : <DropZone />}
      </Page>
    </DropTarget>
  );
}

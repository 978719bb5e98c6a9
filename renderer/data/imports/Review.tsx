import { Button, Callout, HTMLSelect } from '@blueprintjs/core';
import { memo, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FileReport, ImportReport, ImportSettings } from '../../../contract/data/imports/index.ts';
import { translateMessage, useLocale } from '../../client/i18n.ts';
import { Panel } from '../../ui/Page.tsx';
import { InTurn } from '../../ui/turns.ts';
import { columnCorrection, keysOfLayout, type Correct } from './corrections.ts';
import { Encoding, isEncodingInDoubt } from './Encoding.tsx';
import { FileSettings } from './FileSettings.tsx';
import { OverlapQuestion } from './OverlapQuestion.tsx';
import { PreviewTable } from './PreviewTable.tsx';
import { GivenAnswers, Questions } from './Questions.tsx';
import { Reconciled } from './Reconciled.tsx';
import { Remembered } from './Remembered.tsx';
import { Counts, fileTitle, Summary, Warnings } from './report-parts.tsx';
import { correct, type WizardState } from './wizard.ts';

function useDescription(file: FileReport): string {
  const { t } = useTranslation();
  return [
    file.layout && t('imports.recognisedAs', { layout: file.layout }),
    t(`imports.formatNames.${file.format}`),
    !isEncodingInDoubt(file) && file.encoding,
    file.headerLine > 1 && t('imports.headerOnLine', { line: file.headerLine }),
  ]
    .filter(Boolean)
    .join(' · ');
}

interface FileReviewProps {
  file: FileReport;
  files: FileReport[];
  overrides: ImportSettings['overrides'];
  onSelect: (key: string) => void;
}

/** The costliest part, which a choice about the overlap leaves as it is. */
const FileReview = memo(function FileReview({ file, files, overrides, onSelect }: FileReviewProps) {
  const { t } = useTranslation();
  const layoutKeys = keysOfLayout(files, file);
  const onCorrect: Correct = (reach, correction) =>
    correct({ table: [file.key], file: [file.fileKey], layout: layoutKeys }[reach], correction);
  const options = { ...overrides[file.fileKey], ...overrides[file.key] };
  const chooser = files.length > 1 && (
    <>
      <HTMLSelect
        aria-label={t('imports.fileShown')}
        iconName="caret-down"
        value={file.key}
        options={files.map((other) => ({
          value: other.key,
          label: other.questions.length > 0 ? t('imports.hasQuestion', { file: fileTitle(other) }) : fileTitle(other),
        }))}
        onChange={(event) => onSelect(event.target.value)}
      />
      <Button variant="minimal" text={t('imports.leaveOut')} onClick={() => onCorrect('table', { skip: true })} />
    </>
  );
  return (
    <Panel
      title={fileTitle(file)}
      hint={useDescription(file)}
      actions={chooser}
      className="import-file"
      footer={layoutKeys.length > 1 ? t('imports.sharedLayout', { files: layoutKeys.length }) : t('imports.mapHint')}
    >
      <Encoding file={file} chosen={options.encoding} onChoose={(encoding) => onCorrect('file', { encoding })} />
      {file.reconciliation && <Reconciled reconciliation={file.reconciliation} />}
      <PreviewTable file={file} onMap={(column, field) => onCorrect('layout', columnCorrection(file, column, field))} />
      <InTurn>
        <FileSettings key={file.key} file={file} options={options} alike={layoutKeys.length} onCorrect={onCorrect} />
      </InTurn>
      {file.counts && <Counts counts={file.counts} isDryRun />}
      <Warnings warnings={file.warnings} />
    </Panel>
  );
});

function Skipped({ report, settings }: { report: ImportReport; settings: ImportSettings }) {
  const { t } = useTranslation();
  const locale = useLocale();
  if (report.skipped.length === 0) return null;
  return (
    <Callout compact icon="eye-off" className="import-callout">
      {report.skipped.map(({ key, reason }) => (
        <p key={key}>
          {translateMessage(reason, locale)}{' '}
          {settings.overrides[key]?.skip && (
            <Button size="small" text={t('imports.takeBackIn')} onClick={() => correct([key], { skip: undefined })} />
          )}
        </p>
      ))}
    </Callout>
  );
}

type ReviewProps = { report: ImportReport } & Pick<WizardState, 'settings' | 'answers' | 'uploads' | 'holdsRates'>;

/** It is costly to draw, and a job's progress changes nothing in it. */
export const Review = memo(function Review({ report, settings, answers, uploads, holdsRates }: ReviewProps) {
  const [chosenKey, setChosenKey] = useState<string>();
  const { summary, overlap } = report;
  const files = useMemo(
    () => report.files.filter(({ fileKey }) => !uploads.some(({ id }) => holdsRates[id] && fileKey.startsWith(id))),
    [report, uploads, holdsRates],
  );
  const asking = files.find(({ questions }) => questions.length > 0);
  const file = files.find(({ key }) => key === chosenKey) ?? asking ?? files[0];
  return (
    <>
      {summary && <Summary summary={summary} />}
      {overlap && <OverlapQuestion overlap={overlap} choice={settings.overlap} />}
      <Questions files={files} />
      <GivenAnswers answers={answers} />
      <Remembered files={files} />
      {file && <FileReview file={file} files={files} overrides={settings.overrides} onSelect={setChosenKey} />}
      <Skipped report={report} settings={settings} />
    </>
  );
});

import { Button, Callout, HTMLSelect } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import {
  AMOUNT_FIELDS,
  dateOrderSchema,
  decimalMarkSchema,
  type FileQuestion,
  type FileReport,
  type ImportField,
} from '../../../contract/imports/index.ts';
import { FLOWS, isOneOf } from '../../../contract/trade/fields.ts';
import { FLOW_LABELS } from '../../../contract/trade/labels.ts';
import { translateMessage, useLocale } from '../../app/i18n.ts';
import { ConstantInput } from './ConstantInput.tsx';
import { columnCorrection, constantCorrection, type Correct } from './corrections.ts';
import { useFieldLabel } from './field-labels.ts';

interface AnswerProps {
  file: FileReport;
  question: FileQuestion;
  onCorrect: Correct;
}

function MissingField({ file, field, onCorrect }: Omit<AnswerProps, 'question'> & { field: ImportField }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const fieldLabel = useFieldLabel();
  const setConstant = (value: string): void => {
    if (value) onCorrect('table', constantCorrection(field, value));
  };
  const isAmount = isOneOf(AMOUNT_FIELDS, field);
  return (
    <>
      {field === 'flow' &&
        FLOWS.map((flow) => (
          <Button
            key={flow}
            text={t('imports.allRowsAre', { flow: FLOW_LABELS[flow][locale] })}
            onClick={() => setConstant(flow)}
          />
        ))}
      {field !== 'flow' && !isAmount && (
        <ConstantInput
          field={field}
          label={t('imports.constantOf', { field: fieldLabel(field) })}
          value=""
          onEnter={setConstant}
        />
      )}
      {(isAmount ? AMOUNT_FIELDS : [field]).map((target) => {
        const prompt = t('imports.columnOf', { field: fieldLabel(target) });
        return (
          <HTMLSelect
            key={target}
            aria-label={prompt}
            iconName="caret-down"
            value=""
            options={[{ value: '', label: prompt }, ...file.columns]}
            onChange={(event) => onCorrect('layout', columnCorrection(file, event.target.value, target))}
          />
        );
      })}
    </>
  );
}

function Answers({ file, question: { kind, field, examples }, onCorrect }: AnswerProps) {
  const { t } = useTranslation();
  switch (kind) {
    case 'dateOrder':
      return dateOrderSchema.options.map((dateOrder) => (
        <Button key={dateOrder} text={t(`imports.${dateOrder}`)} onClick={() => onCorrect('layout', { dateOrder })} />
      ));
    case 'decimal':
      return decimalMarkSchema.options.map((decimal) => (
        <Button key={decimal} text={t(`imports.${decimal}`)} onClick={() => onCorrect('layout', { decimal })} />
      ));
    case 'sheet':
      return examples.map((name) => (
        <Button key={name} text={name} onClick={() => onCorrect('file', { [kind]: name })} />
      ));
    case 'missing':
      return field && <MissingField file={file} field={field} onCorrect={onCorrect} />;
  }
}

export function FileQuestions({ file, onCorrect }: Omit<AnswerProps, 'question'>) {
  const locale = useLocale();
  return file.questions.map((question) => (
    <Callout
      key={[file.key, question.kind, question.field, question.column].join()}
      compact
      intent="warning"
      icon="help"
      className="import-callout"
      data-testid="import-question"
    >
      <p>{translateMessage(question.message, locale)}</p>
      <div className="toolbar">
        <Answers file={file} question={question} onCorrect={onCorrect} />
      </div>
    </Callout>
  ));
}

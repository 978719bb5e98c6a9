import { Button } from '@blueprintjs/core';
import { useId, useState, type KeyboardEvent, type RefObject } from 'react';
import { useTranslation } from 'react-i18next';
import { columnsOfRecords, statementCalls } from '../../../contract/analysis/statements/index.ts';
import { refTo } from '../../../contract/trade/field-refs.ts';
import { fieldLabel } from '../../../contract/trade/labels.ts';
import { submitCall, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { CodeInput, type CodeHandle } from '../../ui/code/index.ts';
import { FormDialog, InputField, useForm } from '../../ui/form/index.ts';
import { Panel } from '../../ui/Page.tsx';
import { offerAt, type Column } from './completion.ts';
import type { Draft } from './draft.ts';
import type { Runs } from './runs.ts';

function useColumns(): Column[] {
  const { t } = useTranslation();
  const locale = useLocale();
  return columnsOfRecords(useCall('fields', {}).data ?? []).map(({ column, field }) => {
    const label = field.kind === 'builtIn' ? fieldLabel(refTo(field.name), locale) : column;
    return { name: column, label, detail: label === column ? t(`fields.types.${field.type}`) : label };
  });
}

function SaveDialog({
  draft,
  onSaved,
  onClose,
}: {
  draft: Draft;
  onSaved: (draft: Draft) => void;
  onClose: () => void;
}) {
  const { t } = useTranslation();
  const saved = useCall('savedStatements', {}, { quiet: true }).data ?? [];
  const form = useForm({
    schema: statementCalls.saveStatement.input,
    initial: { name: draft.name },
    prepare: ({ name }) => ({ name, text: draft.text }),
    async submit(statement) {
      await submitCall('saveStatement', statement);
      onSaved(statement);
      onClose();
    },
  });
  const isTaken = saved.some(({ name }) => name === form.values.name.trim());
  return (
    <FormDialog
      title={t('statements.saveTitle')}
      action={isTaken ? t('statements.replace') : t('common.save')}
      form={form}
      onClose={onClose}
    >
      <InputField label={t('statements.name')} autoFocus {...form.field('name')} />
      {isTaken && <p className="muted">{t('statements.nameTaken')}</p>}
    </FormDialog>
  );
}

interface EditorProps {
  input: RefObject<CodeHandle | null>;
  draft: Draft;
  onChange: (draft: Draft) => void;
  runs: Runs;
}

export function Editor({ input, draft, onChange, runs }: EditorProps) {
  const { t } = useTranslation();
  const hintId = useId();
  const columns = useColumns();
  const [isSaving, setIsSaving] = useState(false);
  const isEmpty = draft.text.trim() === '';
  const mayRun = !isEmpty && runs.work !== 'exporting';
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (mayRun && !event.repeat) runs.run(draft.text);
  };
  const actions = (
    <>
      <Button
        size="small"
        variant="minimal"
        icon="list"
        text={t('statements.columns')}
        onClick={() => input.current?.openList()}
      />
      <Button
        size="small"
        variant="minimal"
        icon="floppy-disk"
        text={t('common.save')}
        disabled={isEmpty}
        onClick={() => setIsSaving(true)}
      />
      <Button size="small" icon="stop" text={t('common.cancel')} disabled={!runs.work} onClick={runs.cancel} />
      <Button
        size="small"
        intent="primary"
        icon="play"
        text={t('statements.run')}
        disabled={!mayRun}
        onClick={() => runs.run(draft.text)}
      />
    </>
  );
  return (
    <Panel title={t('statements.statement')} hint={draft.name} actions={actions}>
      <div className="sql-editor" onKeyDown={onKeyDown}>
        <CodeInput
          ref={input}
          label={t('statements.statement')}
          listLabel={t('statements.names')}
          describedBy={hintId}
          value={draft.text}
          onChange={(text) => onChange({ ...draft, text })}
          offerAt={(text, caret) => offerAt(text, caret, columns, t('statements.kinds', { returnObjects: true }))}
        />
        <p id={hintId} className="muted">
          {t('statements.hint')}
        </p>
      </div>
      {isSaving && <SaveDialog draft={draft} onSaved={onChange} onClose={() => setIsSaving(false)} />}
    </Panel>
  );
}

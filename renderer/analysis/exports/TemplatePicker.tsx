import { Button, FormGroup, HTMLSelect, InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  BUILT_IN_TEMPLATES,
  type ExportLayout,
  type ExportTemplate,
} from '../../../contract/analysis/exports/index.ts';
import { isOneOf } from '../../../contract/trade/fields.ts';
import { failureText } from '../../client/failure.ts';
import { useAction } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { toast } from '../../client/toast.ts';

interface TemplatePickerProps {
  templates: ExportTemplate[];
  chosen: ExportTemplate;
  /** The layout as edited, which "Save as template" keeps. */
  layout: ExportLayout;
  onChoose: (name: string) => void;
}

export function TemplatePicker({ templates, chosen, layout, onChoose }: TemplatePickerProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [newName, setNewName] = useState<string>();
  const save = useAction('saveExportTemplate', { quiet: true });
  const remove = useAction('deleteExportTemplate');
  const canSave = Boolean(newName?.trim()) && layout.columns.length > 0;

  const saveAs = async (): Promise<void> => {
    const name = newName?.trim() ?? '';
    if (!canSave || (await save.run({ ...layout, name })) === undefined) return;
    toast(t('exports.templateSaved', { name }));
    setNewName(undefined);
    onChoose(name);
  };

  if (newName !== undefined) {
    return (
      <FormGroup
        label={t('exports.templateName')}
        labelFor="template-name"
        intent={save.failure ? 'danger' : 'none'}
        helperText={save.failure && failureText(save.failure, locale)}
      >
        <div className="form-row">
          <InputGroup
            id="template-name"
            fill
            autoFocus
            maxLength={60}
            value={newName}
            onValueChange={setNewName}
            onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && void saveAs()}
          />
          <Button text={t('common.save')} disabled={!canSave} loading={save.isRunning} onClick={() => void saveAs()} />
          <Button
            variant="minimal"
            icon="cross"
            aria-label={t('exports.keepUnsaved')}
            onClick={() => setNewName(undefined)}
          />
        </div>
      </FormGroup>
    );
  }
  const options = templates.map(({ name, builtIn }) => ({
    value: name,
    label: builtIn && isOneOf(BUILT_IN_TEMPLATES, name) ? t(`exports.templates.${name}`) : name,
  }));
  return (
    <FormGroup label={t('exports.template')} labelFor="export-template">
      <div className="form-row">
        <HTMLSelect
          id="export-template"
          fill
          options={options}
          value={chosen.name}
          onChange={({ target }) => onChoose(target.value)}
        />
        <Button text={t('exports.saveTemplate')} onClick={() => setNewName(chosen.builtIn ? '' : chosen.name)} />
        {!chosen.builtIn && (
          <Button
            icon="trash"
            aria-label={t('exports.deleteTemplate')}
            onClick={() => void remove.run({ name: chosen.name })}
          />
        )}
      </div>
    </FormGroup>
  );
}

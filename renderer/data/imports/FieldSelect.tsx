import { HTMLSelect } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { importFieldSchema, type ImportField } from '../../../contract/data/imports/index.ts';
import { FIELD_GROUPS, useFieldLabel, type FieldGroup } from './field-labels.ts';

interface FieldSelectProps {
  label: string;
  /** What having no field is called. */
  none: string;
  value: ImportField | undefined;
  offered?: (field: ImportField) => boolean;
  onChange: (field: ImportField | null) => void;
}

export function FieldSelect({ label, none, value, offered = () => true, onChange }: FieldSelectProps) {
  const { t } = useTranslation();
  const fieldLabel = useFieldLabel();
  return (
    <HTMLSelect
      fill
      aria-label={label}
      iconName="caret-down"
      value={value ?? ''}
      onChange={(event) => onChange(importFieldSchema.safeParse(event.target.value).data ?? null)}
    >
      <option value="">{none}</option>
      {(Object.keys(FIELD_GROUPS) as FieldGroup[]).map((group) => (
        <optgroup key={group} label={t(`imports.groups.${group}`)}>
          {FIELD_GROUPS[group].filter(offered).map((field) => (
            <option key={field} value={field}>
              {fieldLabel(field)}
            </option>
          ))}
        </optgroup>
      ))}
    </HTMLSelect>
  );
}

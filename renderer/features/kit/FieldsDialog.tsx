import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { AppError } from '../../../contract/catalogue.ts';
import {
  schemaOf,
  type Field as KitField,
  type Fields,
  type Labels,
  type Resource,
  type Row,
} from '../../../contract/kit/index.ts';
import { useLocale } from '../../app/i18n.ts';
import {
  CheckField,
  Field,
  FormDialog,
  InputField,
  LongField,
  PasswordField,
  SelectField,
  useForm,
  type Binding,
} from '../../ui/form/index.ts';
import { draftOf, valueOf, type Draft } from './drafts.ts';
import { PictureControl } from './PictureControl.tsx';
import { RefPicker } from './RefPicker.tsx';
import { ShownRow } from './ShownRow.tsx';

interface ControlProps {
  resource: Resource;
  field: KitField;
  binding: Binding<Draft>;
  labels: Labels;
}

function Control({ resource, field, binding: { value, ...binding }, labels }: ControlProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { kind, choices, schema, currencyFrom } = field;
  const name = field.label[locale] + (kind === 'money' && !currencyFrom ? ' (CNY)' : '');
  const isOptional = schema.safeParse(undefined).success;
  const about = { label: isOptional ? t('kit.optional', { name }) : name, hint: field.hint?.[locale] };

  if (typeof value === 'boolean')
    return (
      <CheckField value={value} {...binding}>
        {name}
      </CheckField>
    );
  if (Array.isArray(value)) {
    const picker = {
      resource,
      labels,
      name: binding.name,
      many: kind === 'refs',
      value,
      onChange: binding.onValueChange,
    };
    return (
      <Field {...about} fault={binding.fault}>
        {(input) => <RefPicker {...picker} input={input} />}
      </Field>
    );
  }
  if (choices) {
    const options = [
      { value: '', label: t('kit.choose') },
      ...Object.entries(choices).map(([key, text]) => ({ value: key, label: text[locale] })),
    ];
    return <SelectField {...about} options={options} value={value} {...binding} />;
  }
  if (kind === 'picture')
    return (
      <Field {...about} fault={binding.fault}>
        {(input) => <PictureControl value={value} onChange={binding.onValueChange} input={input} />}
      </Field>
    );
  if (kind === 'longText') return <LongField {...about} value={value} {...binding} />;
  if (kind === 'password') return <PasswordField {...about} isNew value={value} {...binding} />;
  return (
    <InputField
      {...about}
      type={kind === 'time' ? 'datetime-local' : 'text'}
      autoComplete="off"
      value={value}
      {...binding}
    />
  );
}

export interface Asking {
  title: string;
  action: string;
  explanation?: string;
  danger?: boolean;
  fields: Fields;
  /** What it acts on. The form starts with its values. */
  row?: Row;
  /** Values that the form starts with instead. */
  proposed?: Row;
  /** It only sets its fields, so with none of them changed it has nothing to do. */
  needsChange?: boolean;
  /** Sends only what was changed, so that it cannot undo a colleague's edit of another field. */
  onlyChanges?: boolean;
  submit: (values: object, shown?: Row) => Promise<unknown>;
}

export function FieldsDialog({
  resource,
  asking,
  labels,
  onClose,
}: {
  resource: Resource;
  asking: Asking;
  labels: Labels;
  onClose: () => void;
}) {
  const { title, action, explanation, danger, fields, proposed, needsChange, onlyChanges, submit } = asking;
  const entries = Object.entries(fields);
  const [row, setRow] = useState(asking.row);
  const draftsOf = (from?: Row) =>
    Object.fromEntries(entries.map(([name, field]) => [name, draftOf(field, from?.[name])]));
  const shown = draftsOf(row);
  const isChanged = (name: string, drafts: typeof shown): boolean =>
    JSON.stringify(drafts[name]) !== JSON.stringify(shown[name]);
  const form = useForm({
    schema: onlyChanges ? schemaOf(fields).partial() : schemaOf(fields),
    initial: draftsOf(row && { ...row, ...proposed }),
    prepare: (drafts) =>
      Object.fromEntries(
        entries
          .filter(([name]) => !onlyChanges || isChanged(name, drafts))
          .map(([name, field]) => [name, valueOf(field, drafts[name] ?? '')]),
      ),
    async submit(values): Promise<void> {
      if (needsChange && !entries.some(([name]) => isChanged(name, form.values))) throw new AppError('nothingChanged');
      await submit(values, row);
      onClose();
    },
  });
  function update(present: Row): void {
    for (const [name, draft] of Object.entries(draftsOf(present)))
      if (!isChanged(name, form.values)) form.field(name).onValueChange(draft);
    form.clearFaults();
    setRow(present);
  }
  return (
    <FormDialog title={title} action={action} intent={danger ? 'danger' : 'primary'} form={form} onClose={onClose}>
      {row && <ShownRow {...{ resource, row, labels }} onUpdate={entries.length > 0 ? update : undefined} />}
      {explanation && <p>{explanation}</p>}
      <div className="kit-fields">
        {entries.map(([name, field]) => (
          <div key={name} data-kind={field.kind}>
            <Control resource={resource} field={field} binding={form.field(name)} labels={labels} />
          </div>
        ))}
      </div>
    </FormDialog>
  );
}

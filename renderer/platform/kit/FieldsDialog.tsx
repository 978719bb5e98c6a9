import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { AppError } from '../../../contract/catalogue.ts';
import {
  schemaOf,
  type Field as KitField,
  type Fields,
  type Labels,
  type Resource,
  type Row,
} from '../../../contract/platform/kit/index.ts';
import { useLocale } from '../../client/i18n.ts';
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
  type FormState,
} from '../../ui/form/index.ts';
import { draftOf, valueOf, type Draft } from './drafts.ts';
import { useKeptTexts } from './kept-texts.ts';
import { PictureControl } from './PictureControl.tsx';
import { RefPicker } from './RefPicker.tsx';
import { useResourceRead } from './resource-calls.ts';
import { ShownRow } from './ShownRow.tsx';

interface ControlProps {
  resource: Resource;
  field: KitField;
  binding: Binding<Draft>;
  labels: Labels;
  /** Those of the whole form, over those of its row. */
  values: Record<string, unknown>;
}

function Control({ resource, field, binding: { value, ...binding }, labels, values }: ControlProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { kind, choices, schema, currencyFrom } = field;
  const name = field.label[locale] + (kind === 'money' && !currencyFrom ? ' (CNY)' : '');
  const isOptional = schema.safeParse(undefined).success;
  const about = {
    label: isOptional ? t('kit.optional', { name }) : name,
    hint: (field.example?.(values) ?? field.hint)?.[locale],
  };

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
  /** The read that gives the values of fields not yet typed in, and the fields that it depends on. */
  draft?: { operation: string; by: string[] };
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
  const { title, action, explanation, danger, fields, proposed, draft, needsChange, onlyChanges, submit } = asking;
  const entries = Object.entries(fields);
  const [row, setRow] = useState(asking.row);
  const draftsOf = (from?: Row) =>
    Object.fromEntries(entries.map(([name, field]) => [name, draftOf(field, from?.[name])]));
  const shown = draftsOf(row);
  const isChanged = (name: string, drafts: Partial<typeof shown>): boolean =>
    JSON.stringify(drafts[name]) !== JSON.stringify(shown[name]);
  const initial: Partial<typeof shown> = draft
    ? Object.fromEntries(entries.map(([name]) => [name, undefined]))
    : draftsOf(row && { ...row, ...proposed });
  const kept = useKeptTexts([resource.name, title, row?.[resource.id]]);
  function close(): void {
    kept.clear();
    onClose();
  }
  const form: FormState<typeof initial> = useForm({
    schema: onlyChanges ? schemaOf(fields).partial() : schemaOf(fields),
    initial: { ...initial, ...kept.read() },
    prepare: (drafts) =>
      Object.fromEntries(Object.entries(values).filter(([name]) => !onlyChanges || isChanged(name, drafts))),
    async submit(parsed): Promise<void> {
      if (needsChange && !entries.some(([name]) => isChanged(name, form.values))) throw new AppError('nothingChanged');
      await submit(parsed, row);
      close();
    },
  });
  useEffect(() => {
    const typed = entries.filter(([name, { kind }]) => kind === 'longText' && isChanged(name, form.values));
    if (!form.isRunning) kept.write(Object.fromEntries(typed.map(([name]) => [name, String(form.values[name] ?? '')])));
  });
  const chosen = Object.fromEntries(draft?.by.map((name) => [name, form.values[name]] as const) ?? []);
  const drafted = useResourceRead<Row>(
    resource,
    draft?.operation ?? 'get',
    draft ? { ...chosen, [resource.id]: row?.[resource.id] } : null,
  ).data;
  const held = (name: string, field: KitField): Draft => form.values[name] ?? draftOf(field, drafted?.[name]);
  const values = Object.fromEntries(entries.map(([name, field]) => [name, valueOf(field, held(name, field))]));
  function update(present: Row): void {
    for (const [name, value] of Object.entries(draftsOf(present)))
      if (!isChanged(name, form.values)) form.field(name).onValueChange(value);
    form.clearFaults();
    setRow(present);
  }
  return (
    <FormDialog title={title} action={action} intent={danger ? 'danger' : 'primary'} form={form} onClose={close}>
      {row && <ShownRow {...{ resource, row, labels }} onUpdate={entries.length > 0 ? update : undefined} />}
      {explanation && <p>{explanation}</p>}
      <div className="kit-fields">
        {entries.map(([name, field]) => (
          <div key={name} data-kind={field.kind}>
            <Control
              {...{ resource, field, labels }}
              values={{ ...row, ...values }}
              binding={{ ...form.field(name), value: held(name, field) }}
            />
          </div>
        ))}
      </div>
    </FormDialog>
  );
}

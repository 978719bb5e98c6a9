import { Button, Checkbox, FormGroup, HTMLSelect, InputGroup, TextArea, type InputGroupProps } from '@blueprintjs/core';
import { useId, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Binding } from './use-form.ts';

interface Labelled {
  label: string;
  /** Shown below while nothing is wrong. */
  hint?: ReactNode;
}

/** What ties a control to its label and to what is said about it. */
export interface ControlProps {
  id: string;
  'aria-invalid': boolean;
  'aria-describedby': string;
}

interface FieldProps extends Labelled {
  fault: string | undefined;
  children: (control: ControlProps) => ReactNode;
}

export function Field({ label, hint, fault, children }: FieldProps) {
  const id = useId();
  const help = (fault ?? hint) && <span id={`${id}-help`}>{fault ?? hint}</span>;
  return (
    <FormGroup className="field" label={label} labelFor={id} intent={fault ? 'danger' : 'none'} helperText={help}>
      {children({ id, 'aria-invalid': fault !== undefined, 'aria-describedby': `${id}-help` })}
    </FormGroup>
  );
}

type InputChoices = Pick<
  InputGroupProps,
  'type' | 'autoComplete' | 'autoFocus' | 'inputMode' | 'placeholder' | 'rightElement'
>;

export interface InputFieldProps extends Labelled, Binding<string>, InputChoices {
  /** A button or a picture on the same line. */
  beside?: ReactNode;
  readOnly?: boolean;
}

export function InputField({ label, hint, fault, beside, ...input }: InputFieldProps) {
  return (
    <Field label={label} hint={hint} fault={fault}>
      {(control) => (
        <div className="field-line">
          <InputGroup fill intent={fault ? 'danger' : 'none'} {...control} {...input} />
          {beside}
        </div>
      )}
    </Field>
  );
}

export function LongField({ label, hint, fault, onValueChange, ...area }: Labelled & Binding<string>) {
  return (
    <Field label={label} hint={hint} fault={fault}>
      {(control) => (
        <TextArea
          fill
          rows={4}
          intent={fault ? 'danger' : 'none'}
          {...control}
          {...area}
          onChange={({ target }) => onValueChange(target.value)}
        />
      )}
    </Field>
  );
}

/** 0 to 2. Length counts most; a run of one kind of character, or few distinct ones, counts less. */
function strengthOf(password: string): 0 | 1 | 2 {
  const kinds = [/\p{Ll}/u, /\p{Lu}/u, /\d/, /[^\p{Ll}\p{Lu}\d]/u].filter((kind) => kind.test(password)).length;
  const score = Math.min(password.length, new Set(password).size * 2) + 2 * kinds;
  if (score < 15 || /^(\d+|(password|qwerty)\w{0,4})$/i.test(password)) return 0;
  return score < 20 ? 1 : 2;
}

const STRENGTHS = ['weak', 'fair', 'strong'] as const;

/** With `isNew` it hints at the password's strength, and password managers offer to make one. */
export function PasswordField({ isNew, hint, ...field }: InputFieldProps & { isNew?: boolean }) {
  const { t } = useTranslation();
  const [shown, setShown] = useState(false);
  const strength = STRENGTHS[strengthOf(field.value)];
  const meter = (
    <span className="strength" data-strength={strength}>
      {t(`form.strength.${strength}`)}
    </span>
  );
  const toggle = (
    <Button
      variant="minimal"
      icon={shown ? 'eye-off' : 'eye-open'}
      title={shown ? t('form.hide') : t('form.show')}
      onClick={() => setShown(!shown)}
    />
  );
  return (
    <InputField
      type={shown ? 'text' : 'password'}
      autoComplete={isNew ? 'new-password' : 'current-password'}
      hint={isNew && field.value ? meter : hint}
      rightElement={toggle}
      {...field}
    />
  );
}

interface SelectFieldProps<Value extends string> extends Labelled, Binding<Value> {
  options: { value: Value; label: string }[];
}

export function SelectField<Value extends string>({
  label,
  hint,
  fault,
  onValueChange,
  ...select
}: SelectFieldProps<Value>) {
  return (
    <Field label={label} hint={hint} fault={fault}>
      {(control) => (
        <HTMLSelect fill {...control} {...select} onChange={({ target }) => onValueChange(target.value as Value)} />
      )}
    </Field>
  );
}

export function CheckField({
  name,
  value,
  onValueChange,
  fault,
  children,
}: Binding<boolean> & { children: ReactNode }) {
  return (
    <FormGroup className="field" intent={fault ? 'danger' : 'none'} helperText={fault}>
      <Checkbox
        name={name}
        checked={value}
        aria-invalid={fault !== undefined}
        onChange={({ target }) => onValueChange(target.checked)}
      >
        {children}
      </Checkbox>
    </FormGroup>
  );
}

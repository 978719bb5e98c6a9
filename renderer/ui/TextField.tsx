import { FormGroup, InputGroup, type InputGroupProps } from '@blueprintjs/core';
import { useId } from 'react';

interface TextFieldProps extends Pick<InputGroupProps, 'value' | 'placeholder' | 'autoFocus' | 'onValueChange'> {
  label: string;
  /** What is wrong with the text. */
  fault?: string;
}

export function TextField({ label, fault, ...input }: TextFieldProps) {
  const id = useId();
  const intent = fault ? 'danger' : 'none';
  return (
    <FormGroup label={label} labelFor={id} intent={intent} helperText={fault}>
      <InputGroup id={id} intent={intent} aria-invalid={Boolean(fault)} {...input} />
    </FormGroup>
  );
}

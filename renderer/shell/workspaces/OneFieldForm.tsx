import { Button, ControlGroup, FormGroup, InputGroup } from '@blueprintjs/core';
import { useId, useState, type SubmitEvent } from 'react';
import { failureText } from '../../client/failure.ts';
import { useLocale } from '../../client/i18n.ts';
import { useFirstFocus } from '../../ui/use-first-focus.ts';

interface OneFieldFormProps {
  label: string;
  hint?: string;
  placeholder?: string;
  maxLength: number;
  button: string;
  state: { isRunning: boolean; error: unknown };
  /** What was typed stays unless this gives true. */
  onSubmit: (text: string) => Promise<boolean>;
}

export function OneFieldForm({ label, hint, button, state, onSubmit, ...input }: OneFieldFormProps) {
  const id = useId();
  const field = useFirstFocus();
  const locale = useLocale();
  const [text, setText] = useState('');
  const intent = state.error ? 'danger' : 'none';
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    if (!state.isRunning) void onSubmit(text.trim()).then((isDone) => isDone && setText(''));
  };
  const helperText = state.error ? <span role="alert">{failureText(state.error, locale)}</span> : hint;
  return (
    <form onSubmit={submit}>
      <FormGroup label={label} labelFor={id} intent={intent} helperText={helperText}>
        <ControlGroup>
          <InputGroup id={id} fill inputRef={field} intent={intent} value={text} onValueChange={setText} {...input} />
          <Button type="submit" intent="primary" text={button} disabled={!text.trim()} loading={state.isRunning} />
        </ControlGroup>
      </FormGroup>
    </form>
  );
}

import { useState, type SubmitEvent } from 'react';
import type { z } from 'zod';
import { isMessageCode } from '../../../contract/catalogue.ts';
import { MESSAGE_PREFIX } from '../../../contract/core/messages.ts';
import { failureOf, failureText, type Failure } from '../../client/failure.ts';
import { useLocale } from '../../client/i18n.ts';

/** What a control needs to show and change one value. */
export interface Binding<Value> {
  name: string;
  value: Value;
  onValueChange: (value: Value) => void;
  /** What is wrong with it, in words. */
  fault: string | undefined;
}

export interface FormState<Values> {
  values: Values;
  field: <Name extends keyof Values & string>(name: Name) => Binding<Values[Name]>;
  onSubmit: (event: SubmitEvent<HTMLFormElement>) => void;
  /** Shows a failure at the field that it names, or else under the form. */
  fail: (error: unknown) => void;
  clearFaults: () => void;
  reset: () => void;
  isRunning: boolean;
  /** Whether the user has entered anything. */
  isTouched: boolean;
  /** The failure that belongs to no field. */
  failure: Failure | undefined;
}

interface FormOptions<Values, Schema extends z.ZodType> {
  /** The call's own input schema, so that the form refuses what the server would. */
  schema: Schema;
  initial: Values;
  /** Turns what was typed into the schema's input. */
  prepare?: (values: Values) => unknown;
  submit: (input: z.output<Schema>) => Promise<unknown>;
}

type Faults = Record<string, Failure | undefined>;

function faultsOf({ issues }: z.ZodError): Faults {
  const failureFor = ({ message }: z.core.$ZodIssue): Failure =>
    isMessageCode(message)
      ? { code: null, key: MESSAGE_PREFIX + message, params: {} }
      : { code: null, key: `${MESSAGE_PREFIX}invalidInput`, params: { detail: message } };
  // Reversed, so that a field's first broken rule is the one that stays.
  return Object.fromEntries(issues.toReversed().map((issue) => [String(issue.path[0] ?? ''), failureFor(issue)]));
}

/** Keeps what was typed, whatever fails, and marks the field at fault. */
export function useForm<Values extends object, Schema extends z.ZodType>({
  schema,
  initial,
  prepare = (values) => values,
  submit,
}: FormOptions<Values, Schema>): FormState<Values> {
  const locale = useLocale();
  const [values, setValues] = useState(initial);
  const [faults, setFaults] = useState<Faults>({});
  const [isRunning, setRunning] = useState(false);
  const [isTouched, setTouched] = useState(false);

  const fail = (error: unknown): void => {
    if (error instanceof Error && 'issues' in error) {
      setFaults(faultsOf(error as z.ZodError));
      return;
    }
    const failure = failureOf(error);
    setFaults({ [String(failure.params.field ?? '')]: failure });
  };

  async function send(element: HTMLFormElement): Promise<void> {
    setFaults({});
    setRunning(true);
    try {
      await submit(schema.parse(prepare(values)));
    } catch (error) {
      fail(error);
      requestAnimationFrame(() => element.querySelector<HTMLElement>('[aria-invalid=true]')?.focus());
    } finally {
      setRunning(false);
    }
  }

  return {
    values,
    field: (name) => ({
      name,
      value: values[name],
      fault: faults[name] && failureText(faults[name], locale),
      onValueChange(value) {
        setTouched(true);
        setValues((before) => ({ ...before, [name]: value }));
        setFaults((before) => ({ ...before, [name]: undefined }));
      },
    }),
    onSubmit(event) {
      event.preventDefault();
      // A form in a dialog is, to React, inside the form that opened it.
      event.stopPropagation();
      if (!isRunning) void send(event.currentTarget);
    },
    fail,
    clearFaults: () => setFaults({}),
    reset: () => setValues(initial),
    isRunning,
    isTouched,
    failure: Object.entries(faults).find(([name, fault]) => fault && !(name in values))?.[1],
  };
}

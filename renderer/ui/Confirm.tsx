import { z } from 'zod';
import { FormDialog, useForm } from './form/index.ts';

interface ConfirmProps {
  /** Also the words on the button. */
  title: string;
  /** Names what it is done to, where the explanation does not. */
  subject?: string;
  explanation: string;
  run: () => Promise<unknown>;
  onClose: () => void;
}

const NOTHING = z.object({});

/** Asks before something that cannot be undone, and shows its failure in place. */
export function Confirm({ title, subject, explanation, run, onClose }: ConfirmProps) {
  const form = useForm({ schema: NOTHING, initial: {}, submit: () => run().then(onClose) });
  return (
    <FormDialog title={title} action={title} intent="danger" form={form} onClose={onClose}>
      {subject && (
        <p>
          <strong>{subject}</strong>
        </p>
      )}
      <p>{explanation}</p>
    </FormDialog>
  );
}

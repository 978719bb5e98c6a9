import { useTranslation } from 'react-i18next';
import { z } from 'zod';
import { shortlistNameSchema } from '../../../contract/analysis/sourcing/index.ts';
import { FormDialog, InputField, useForm } from '../../ui/form/index.ts';

const SCHEMA = z.object({ name: shortlistNameSchema });

interface NameDialogProps {
  title: string;
  initial: string;
  save: (name: string) => Promise<unknown>;
  onClose: () => void;
}

export function NameDialog({ title, initial, save, onClose }: NameDialogProps) {
  const { t } = useTranslation();
  const form = useForm({ schema: SCHEMA, initial: { name: initial }, submit: ({ name }) => save(name).then(onClose) });
  return (
    <FormDialog title={title} action={t('common.save')} form={form} onClose={onClose}>
      <InputField label={t('sourcing.listName')} autoFocus {...form.field('name')} />
    </FormDialog>
  );
}

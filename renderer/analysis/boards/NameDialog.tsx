import { useTranslation } from 'react-i18next';
import { z } from 'zod';
import { nameSchema } from '../../../contract/analysis/boards/index.ts';
import { FormDialog, InputField, useForm } from '../../ui/form/index.ts';

interface NameDialogProps {
  title: string;
  name: string;
  save: (name: string) => Promise<unknown>;
  onClose: () => void;
}

const schema = z.object({ name: nameSchema });

export function NameDialog({ title, name, save, onClose }: NameDialogProps) {
  const { t } = useTranslation();
  const form = useForm({ schema, initial: { name }, submit: (typed) => save(typed.name).then(onClose) });
  return (
    <FormDialog title={title} action={t('common.save')} form={form} onClose={onClose}>
      <InputField label={t('boards.name')} autoFocus {...form.field('name')} />
    </FormDialog>
  );
}

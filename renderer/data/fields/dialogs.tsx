import { Button, Callout, Dialog, DialogBody, DialogFooter } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { z } from 'zod';
import { fieldNameSchema, type Definition, type FieldUser } from '../../../contract/data/fields/index.ts';
import { failureText } from '../../client/failure.ts';
import { submitCall, useAction, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { FormDialog, InputField, useForm } from '../../ui/form/index.ts';
import { Loaded } from '../../ui/Loaded.tsx';

interface DialogProps {
  name: string;
  onClose: () => void;
}

const NAMED = z.object({ name: fieldNameSchema });

export function RenameDialog({ name, definition, onClose }: DialogProps & { definition: Definition }) {
  const { t } = useTranslation();
  const form = useForm({
    schema: NAMED,
    initial: { name },
    submit: (renamed) => submitCall('saveField', { ...renamed, replaces: name, definition }).then(onClose),
  });
  return (
    <FormDialog title={t('fields.actions.rename', { name })} action={t('common.save')} form={form} onClose={onClose}>
      <InputField autoFocus label={t('fields.name')} hint={t('fields.renameHint')} {...form.field('name')} />
    </FormDialog>
  );
}

const isField = ({ kind }: FieldUser): boolean => kind === 'field';

function Users({ users }: { users: FieldUser[] }) {
  const { t } = useTranslation();
  if (users.length === 0) return <p>{t('fields.removal.unused')}</p>;
  return (
    <>
      <p>{users.some(isField) ? t('fields.removal.needed') : t('fields.removal.used')}</p>
      <ul>
        {users.map(({ kind, name }, place) => (
          <li key={place}>{t('common.labelled', { label: t(`fields.removal.users.${kind}`), text: name })}</li>
        ))}
      </ul>
    </>
  );
}

export function RemoveDialog({ name, onClose }: DialogProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { run, isRunning, failure } = useAction('removeField', { quiet: true });
  const call = useCall('fieldUsers', { name }, { quiet: true });
  const users = call.data;
  const remove = async (force: boolean): Promise<void> => {
    if ((await run({ name, force })) === null) onClose();
  };
  return (
    <Dialog isOpen title={t('fields.actions.remove', { name })} onClose={onClose}>
      <DialogBody>
        <Loaded call={call}>{(loaded) => <Users users={loaded} />}</Loaded>
        {failure && (
          <Callout compact role="alert" intent="danger">
            {failureText(failure, locale)}
          </Callout>
        )}
      </DialogBody>
      <DialogFooter
        actions={
          <>
            <Button text={t('common.cancel')} onClick={onClose} />
            <Button
              intent="danger"
              text={t('fields.removal.action')}
              loading={isRunning}
              disabled={!users || users.some(isField)}
              onClick={() => void remove(Boolean(users?.length))}
            />
          </>
        }
      />
    </Dialog>
  );
}

import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { followFormSchema, type FollowedFolder } from '../../../contract/data/folders/index.ts';
import { submitCall } from '../../client/api/index.ts';
import { desktop } from '../../client/host/index.ts';
import { toastFailure } from '../../client/toast.ts';
import { FormDialog, InputField, SelectField, useForm, type Binding } from '../../ui/form/index.ts';

const OVERLAPS = ['ask', 'replace', 'add'] as const;

/** A folder of the machine that the server runs on. Where that is this one, the system's dialog chooses it. */
export function FolderField({ label, ...field }: Binding<string> & { label: string }) {
  const { t } = useTranslation();
  const local = desktop?.state().workspace?.kind === 'platform' ? undefined : desktop;
  const choose = (): void =>
    void local?.run('chooseFolder', {}).then((path) => path && field.onValueChange(path), toastFailure);
  return (
    <InputField
      label={label}
      hint={local ? undefined : t('folders.onServer')}
      beside={local && <Button icon="folder-open" text={t('folders.choose')} onClick={choose} />}
      {...field}
    />
  );
}

interface FollowDialogProps {
  /** One that is followed already. */
  folder?: FollowedFolder;
  onFollowed?: (folderId: number) => void;
  onClose: () => void;
}

export function FollowDialog({ folder, onFollowed, onClose }: FollowDialogProps) {
  const { t } = useTranslation();
  const initial: { path: string; overlap: (typeof OVERLAPS)[number] } = {
    path: folder?.path ?? '',
    overlap: folder?.overlap ?? 'ask',
  };
  const form = useForm({
    schema: followFormSchema,
    initial,
    prepare: ({ path, overlap }) => ({ path, overlap: overlap === 'ask' ? null : overlap }),
    async submit(input) {
      const { folderId } = await submitCall('followFolder', input);
      onFollowed?.(folderId);
      onClose();
    },
  });
  return (
    <FormDialog title={t('folders.follow')} action={t('common.save')} form={form} onClose={onClose}>
      <p className="muted">{folder?.path ?? t('folders.explained')}</p>
      {!folder && <FolderField label={t('folders.folder')} {...form.field('path')} />}
      <SelectField
        label={t('folders.overlap')}
        options={OVERLAPS.map((value) => ({ value, label: t(`folders.overlaps.${value}`) }))}
        {...form.field('overlap')}
      />
    </FormDialog>
  );
}

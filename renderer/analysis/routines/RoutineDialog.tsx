import { useTranslation } from 'react-i18next';
import { BOARD_FORMATS } from '../../../contract/analysis/exports/index.ts';
import {
  MAX_MAIL_MB,
  routineFormSchema,
  type Routine,
  type RoutineForm,
} from '../../../contract/analysis/routines/index.ts';
import { submitCall } from '../../client/api/index.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';
import { FolderField } from '../../data/folders/index.ts';
import { CheckField, FormDialog, InputField, SelectField, useForm } from '../../ui/form/index.ts';
import type { Choices } from './choices.ts';
import { ItemFields } from './ItemFields.tsx';
import { TriggerFields } from './TriggerFields.tsx';

export interface Means {
  choices: Choices;
  canUseFolders: boolean;
  mailTo: string | null;
}

/** A board goes out as slides and as a workbook. */
function newRoutine({ choices: { subjects }, canUseFolders }: Means, subjectKey?: string): RoutineForm {
  const subject = subjects.find(({ key }) => key === subjectKey) ?? subjects[0];
  const item = subject?.value;
  return {
    name: subject?.name ?? '',
    trigger: { kind: 'data', quietMinutes: 1 },
    items: item?.kind === 'board' ? BOARD_FORMATS.map((format) => ({ ...item, format })) : item ? [item] : [],
    folder: canUseFolders ? '' : null,
    timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
    isPaused: false,
  };
}

interface RoutineDialogProps {
  means: Means;
  routine?: Routine;
  /** What a new one starts with. */
  subjectKey?: string;
  onClose: () => void;
}

export function RoutineDialog({ means, routine, subjectKey, onClose }: RoutineDialogProps) {
  const { t } = useTranslation();
  const { choices, canUseFolders, mailTo } = means;
  const isSample = useWorkspaceInfo()?.sample;
  const start = routine ?? newRoutine(means, subjectKey);
  const form = useForm({
    schema: routineFormSchema,
    initial: { ...start, folder: start.folder ?? '', to: start.folder !== null && canUseFolders ? 'folder' : 'mail' },
    prepare: ({ to, folder, ...typed }) => ({ ...typed, folder: to === 'mail' ? null : folder }),
    async submit(input) {
      await (routine
        ? submitCall('editRoutine', { ...input, routineId: routine.routineId })
        : submitCall('addRoutine', input));
      onClose();
    },
  });
  const isMailed = form.values.to === 'mail';
  const mail = { value: 'mail', label: mailTo ? t('routines.toMail', { address: mailTo }) : t('routines.byMail') };
  const ways = [...(canUseFolders ? [{ value: 'folder', label: t('routines.toFolder') }] : []), mail];
  return (
    <FormDialog
      title={routine ? t('routines.edit') : t('routines.add')}
      action={t('common.save')}
      form={form}
      onClose={onClose}
    >
      <InputField label={t('boards.name')} autoFocus {...form.field('name')} />
      <TriggerFields choices={choices} canFollow={canUseFolders && !isSample} {...form.field('trigger')} />
      <ItemFields choices={choices} {...form.field('items')} />
      {(mailTo !== null || isMailed) && (
        <SelectField
          label={t('routines.to')}
          options={ways}
          hint={isMailed ? t('routines.mailHint', { limit: MAX_MAIL_MB }) : undefined}
          {...form.field('to')}
        />
      )}
      {!isMailed && <FolderField label={t('routines.outputFolder')} {...form.field('folder')} />}
      {routine && <CheckField {...form.field('isPaused')}>{t('routines.paused')}</CheckField>}
    </FormDialog>
  );
}

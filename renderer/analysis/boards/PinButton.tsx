import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import { z } from 'zod';
import { nameSchema, type Board, type Pin } from '../../../contract/analysis/boards/index.ts';
import { callServer, submitCall } from '../../client/api/index.ts';
import { usePagePath } from '../../client/navigation.tsx';
import { toast } from '../../client/toast.ts';
import { FormDialog, InputField, SelectField, useForm } from '../../ui/form/index.ts';
import { wholeView } from '../../../presentation/boards/addresses.ts';

const NEW = 'new';
const choiceSchema = z.union([z.object({ board: z.int() }), z.object({ name: nameSchema })]);

interface Pinning {
  pin: Pin;
  boards: Board[];
}

function PinDialog({ pin, boards, onClose }: Pinning & { onClose: () => void }) {
  const { t } = useTranslation();
  const form = useForm({
    schema: choiceSchema,
    initial: { board: String(boards[0]?.boardId ?? NEW), name: boards.length > 0 ? '' : t('boards.firstName') },
    prepare: ({ board, name }) => (board === NEW ? choiceSchema.options[1].parse({ name }) : { board: Number(board) }),
    async submit(choice) {
      await submitCall('pinToBoard', { ...pin, board: 'board' in choice ? choice.board : choice.name });
      toast(t('boards.pinned'));
      onClose();
    },
  });
  const options = boards.map(({ boardId, name }) => ({ value: String(boardId), label: name }));
  return (
    <FormDialog
      title={t('boards.pinTitle', { title: pin.title })}
      action={t('boards.pinAction')}
      form={form}
      onClose={onClose}
    >
      {boards.length > 0 && (
        <SelectField
          label={t('boards.board')}
          options={[...options, { value: NEW, label: t('boards.newBoard') }]}
          {...form.field('board')}
        />
      )}
      {form.values.board === NEW && <InputField label={t('boards.newBoardName')} autoFocus {...form.field('name')} />}
    </FormDialog>
  );
}

export function PinButton(panel: Omit<Pin, 'path'>) {
  const { t } = useTranslation();
  const pin = { ...panel, path: wholeView(usePagePath(), useLocation().search) };
  const [pinning, setPinning] = useState<Pinning>();
  const open = (): void => {
    // A failure has had its toast.
    callServer('boards', {}).then(
      (boards) => setPinning({ pin, boards }),
      () => undefined,
    );
  };
  return (
    <>
      <Button className="pin-button" variant="minimal" size="small" icon="pin" title={t('boards.pin')} onClick={open} />
      {pinning && <PinDialog {...pinning} onClose={() => setPinning(undefined)} />}
    </>
  );
}

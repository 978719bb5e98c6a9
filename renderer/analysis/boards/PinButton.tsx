import { Button } from '@blueprintjs/core';
import { useState, type MouseEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import { z } from 'zod';
import { nameSchema, type Board, type Pin } from '../../../contract/analysis/boards/index.ts';
import { callServer, submitCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { usePagePath } from '../../client/navigation.tsx';
import { FormDialog, InputField, SelectField, useForm } from '../../ui/form/index.ts';
import { PanelDrawing, PlainPanel, type PanelProps } from '../../ui/Page.tsx';
import { toast } from '../../client/toast.ts';
import { wholeView } from './addresses.ts';

const NEW = 'new';
const choiceSchema = z.union([z.object({ board: z.int() }), z.object({ name: nameSchema })]);

interface Pinning {
  pin: Pin & { wide: boolean };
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

function PinButton({ title, wide }: { title: string; wide: boolean }) {
  const { t } = useTranslation();
  const path = wholeView(usePagePath(), useLocation().search);
  const locale = useLocale();
  const [pinning, setPinning] = useState<Pinning>();
  const open = ({ currentTarget }: MouseEvent<HTMLElement>): void => {
    const buttons = [...document.querySelectorAll('.pin-button')];
    const pin = { path, title, locale, wide, place: buttons.indexOf(currentTarget), panels: buttons.length };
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

function withPin({ actions, ...panel }: PanelProps): ReactNode {
  const pin = <PinButton title={panel.title} wide={!panel.className?.includes('chart-panel')} />;
  return (
    <PlainPanel
      {...panel}
      actions={
        <>
          {actions}
          {pin}
        </>
      }
    />
  );
}

/** Gives every panel of a view a button that pins it to a board. */
export function Pinnable({ children }: { children: ReactNode }) {
  return <PanelDrawing value={withPin}>{children}</PanelDrawing>;
}

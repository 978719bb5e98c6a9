import { MenuDivider, MenuItem } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { z } from 'zod';
import {
  nameSchema,
  TEXT_PANEL,
  TILE_SIZES,
  tileTextSchema,
  type Tile,
} from '../../../contract/analysis/boards/index.ts';
import { submitCall, useAction } from '../../client/api/index.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { FormDialog, InputField, LongField, useForm } from '../../ui/form/index.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';

const optionalName = z
  .string()
  .trim()
  .transform((name) => name || null)
  .pipe(nameSchema.nullable());
const [namedSchema, textSchema] = [
  z.object({ name: optionalName }),
  z.object({ name: optionalName, text: tileTextSchema }),
];

interface TileDialogProps {
  title: string;
  tile: Pick<Tile, 'panel' | 'name' | 'text'>;
  save: (words: { name: string | null; text?: string }) => Promise<unknown>;
  onClose: () => void;
}

/** A tile's name, and its text if it is one of text. */
export function TileDialog({ title, tile, save, onClose }: TileDialogProps) {
  const { t } = useTranslation();
  const isText = tile.panel === TEXT_PANEL;
  const form = useForm({
    schema: isText ? textSchema : namedSchema,
    initial: { name: tile.name ?? '', text: tile.text ?? '' },
    submit: (words) => save(words).then(onClose),
  });
  return (
    <FormDialog title={title} action={t('common.save')} form={form} onClose={onClose}>
      <InputField
        label={isText ? t('documents.heading') : t('documents.tileName')}
        hint={isText ? undefined : t('documents.tileNameHint')}
        autoFocus
        {...form.field('name')}
      />
      {isText && <LongField label={t('documents.body')} {...form.field('text')} />}
    </FormDialog>
  );
}

interface TileMenuProps {
  tile: Tile;
  isFirst: boolean;
  isLast: boolean;
  move: (steps: number) => void;
  resize: (across: number, down: number) => void;
}

export function TileMenu({ tile, isFirst, isLast, move, resize }: TileMenuProps) {
  const { t } = useTranslation();
  const { tileId, width } = tile;
  const title = tile.name ?? tile.title;
  const remove = useAction('removeTile');
  const [dialog, setDialog] = useState<'edit' | 'remove'>();
  const close = (): void => setDialog(undefined);
  const [isText, isWide] = [tile.panel === TEXT_PANEL, width === TILE_SIZES.width.max];
  const editing = isText ? t('documents.editText') : t('boards.rename');
  return (
    <>
      <MenuButton icon="more" size="small" label={t('boards.tile.menu', { title })}>
        <MenuItem icon="edit" text={editing} onClick={() => setDialog('edit')} />
        <MenuItem icon="arrow-left" text={t('boards.tile.earlier')} disabled={isFirst} onClick={() => move(-1)} />
        <MenuItem icon="arrow-right" text={t('boards.tile.later')} disabled={isLast} onClick={() => move(1)} />
        <MenuItem
          icon="arrows-horizontal"
          text={isWide ? t('boards.tile.narrow') : t('boards.tile.wide')}
          onClick={() => resize(isWide ? -width / 2 : TILE_SIZES.width.max, 0)}
        />
        <MenuDivider />
        {isText ? (
          <MenuItem icon="trash" intent="danger" text={t('common.delete')} onClick={() => setDialog('remove')} />
        ) : (
          <MenuItem icon="unpin" text={t('boards.tile.unpin')} onClick={() => void remove.run({ tileId })} />
        )}
      </MenuButton>
      {dialog === 'edit' && (
        <TileDialog
          title={editing}
          tile={tile}
          save={(words) => submitCall('editTile', { tileId, ...words })}
          onClose={close}
        />
      )}
      {dialog === 'remove' && (
        <Confirm
          title={t('common.delete')}
          explanation={t('boards.removeExplained', { name: title })}
          run={() => submitCall('removeTile', { tileId })}
          onClose={close}
        />
      )}
    </>
  );
}

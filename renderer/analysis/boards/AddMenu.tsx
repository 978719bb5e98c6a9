import { MenuDivider, MenuItem } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { BOARDS_PAGE, TEXT_PANEL } from '../../../contract/analysis/boards/index.ts';
import { REPORT_SECTIONS } from '../../../contract/analysis/report/index.ts';
import { tileOf } from '../../../presentation/boards/ready.ts';
import { submitCall, useAction } from '../../client/api/index.ts';
import type { ViewName } from '../../client/filter/index.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { TileDialog } from './TileMenu.tsx';

/** The tiles that need no view to be opened first. They show what the board's filter selects. */
export function AddMenu({ boardId: board }: { boardId: number }) {
  const { t } = useTranslation();
  const pin = useAction('pinToBoard');
  const [isWriting, setWriting] = useState(false);
  const text = { board, path: BOARDS_PAGE, panel: TEXT_PANEL, title: t('documents.text'), wide: true, height: 4 };
  const item = (view: ViewName, panel: string, title: string) => (
    <MenuItem key={panel} text={title} onClick={() => void pin.run({ board, ...tileOf([view, panel, 12], title) })} />
  );
  const headline = item('trend', 'headline', t('views.headline'));
  const sections = REPORT_SECTIONS.map((id) => item('report', id, t(`documents.sections.${id}`)));
  return (
    <>
      <MenuButton icon="plus" variant="solid" text={t('documents.addTile')}>
        <MenuItem text={t('documents.addText')} onClick={() => setWriting(true)} />
        {headline}
        <MenuDivider title={t('documents.addSection')} />
        {sections}
      </MenuButton>
      {isWriting && (
        <TileDialog
          title={t('documents.addText')}
          tile={{ panel: TEXT_PANEL, name: null, text: null }}
          save={(words) => submitCall('pinToBoard', { ...text, ...words })}
          onClose={() => setWriting(false)}
        />
      )}
    </>
  );
}

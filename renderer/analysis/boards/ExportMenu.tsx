import { MenuDivider, MenuItem, Spinner } from '@blueprintjs/core';
import { Fragment, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router';
import type { Board } from '../../../contract/analysis/boards/index.ts';
import { BOARD_FORMATS } from '../../../contract/analysis/exports/index.ts';
import { withLocale } from '../../../contract/core/locale-path.ts';
import { LOCALES, type Locale } from '../../../contract/core/messages.ts';
import { ROUTINES_PAGE } from '../../../contract/data/folders/index.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { submitCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { toastFailure } from '../../client/toast.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { saveExport } from '../exports/index.ts';

export function ExportMenu({ board, filter }: { board: Board; filter: Filter }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const navigate = useNavigate();
  const isSample = Boolean(useWorkspaceInfo()?.sample);
  const [isPrinting, setPrinting] = useState(false);
  const { boardId, name } = board;

  async function print(language: Locale): Promise<void> {
    setPrinting(true);
    try {
      await submitCall('printBoard', { boardId, language, filter });
      const { printBoard } = await import('./printing.tsx');
      await printBoard({ ...board, filter }, language, isSample);
    } catch (error) {
      toastFailure(error);
    } finally {
      setPrinting(false);
    }
  }
  return (
    <MenuButton
      icon={isPrinting ? <Spinner size={16} /> : 'export'}
      variant="solid"
      text={t('documents.export')}
      disabled={board.tiles.length === 0 || isPrinting}
    >
      {[locale, ...LOCALES.filter((other) => other !== locale)].map((language) => (
        <Fragment key={language}>
          <MenuDivider title={t(`documents.languages.${language}`)} />
          {BOARD_FORMATS.map((format) => (
            <MenuItem
              key={format}
              text={t(`documents.formats.${format}`)}
              onClick={() => void saveExport({ kind: 'board', format, boardId, language, filter }, name)}
            />
          ))}
          <MenuItem text={t('documents.formats.pdf')} onClick={() => void print(language)} />
        </Fragment>
      ))}
      <MenuDivider />
      <MenuItem
        icon="automatic-updates"
        text={t('routines.fromBoard')}
        onClick={() => void navigate(withLocale(`${ROUTINES_PAGE}?new=board:${boardId}`, locale))}
      />
    </MenuButton>
  );
}

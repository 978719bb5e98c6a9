import { MenuItem } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import {
  EXPORT_FORMATS,
  type ExportFormat,
  type ExportRequestInput,
} from '../../../contract/analysis/exports/index.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { saveExport } from './save-export.ts';

interface ExportTableButtonProps {
  /** Of the file, without an extension. */
  name: string;
  request: (format: ExportFormat) => ExportRequestInput;
}

export function ExportTableButton({ name, request }: ExportTableButtonProps) {
  const { t } = useTranslation();
  return (
    <MenuButton icon="export" size="small" text={t('exports.table')}>
      {EXPORT_FORMATS.map((format) => (
        <MenuItem
          key={format}
          text={t(`exports.formats.${format}`)}
          onClick={() => void saveExport(request(format), name)}
        />
      ))}
    </MenuButton>
  );
}

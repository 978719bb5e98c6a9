import { Button, Dialog } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Filter, RecordSort } from '../../../contract/trade/query.ts';
import type { Units } from '../../../contract/trade/units.ts';
import { ExportForm } from './ExportForm.tsx';

interface ExportRecordsButtonProps {
  filter: Filter;
  units: Units;
  sort?: RecordSort;
  /** Only an icon. */
  compact?: boolean;
}

export function ExportRecordsButton({ filter, units, sort = [], compact }: ExportRecordsButtonProps) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  const title = t('exports.records');
  const look = compact
    ? ({ size: 'small', variant: 'minimal', title: t('exports.product'), 'aria-label': t('exports.product') } as const)
    : ({ intent: 'primary', text: title } as const);
  return (
    <>
      <Button icon="export" {...look} onClick={() => setOpen(true)} />
      <Dialog
        className="export-dialog"
        isOpen={isOpen}
        title={title}
        canOutsideClickClose={false}
        onClose={() => setOpen(false)}
      >
        <ExportForm filter={filter} units={units} sort={sort} onClose={() => setOpen(false)} />
      </Dialog>
    </>
  );
}

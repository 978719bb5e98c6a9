import { useTranslation } from 'react-i18next';

/** Where the focus goes in each kind of table, the best first. */
const TABLES = [
  '.ag-row[row-index="0"] .ag-cell[aria-colindex="1"]',
  '.ag-header-cell',
  '.pivot-grid [tabindex="0"]',
  '.plain-table-scroll',
  '.product-cards a',
];

function focusTable(): void {
  const target = TABLES.map((selector) => document.querySelector<HTMLElement>(`main ${selector}`)).find(Boolean);
  if (!target) return;
  if (!target.matches('a, [tabindex]')) target.tabIndex = -1;
  target.closest('.panel')?.scrollIntoView({ block: 'nearest' });
  target.focus();
}

export function SkipToTable() {
  const { t } = useTranslation();
  return (
    <button type="button" className="skip-link" onClick={focusTable}>
      {t('frame.skipToTable')}
    </button>
  );
}

import { Icon } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import {
  pictureUrl,
  reciprocalOf,
  type Field,
  type Id,
  type Labels,
  type Row,
  type StoredFile,
} from '../../../contract/platform/kit/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { FileButtons } from '../attachments/index.ts';
import { formatCurrency, formatDateTime, formatNumber, MISSING } from '../../client/format.ts';

export const isNumeric = ({ kind }: Field): boolean => ['integer', 'decimal', 'money'].includes(kind);

export function CellText({ name, field, row, labels }: { name: string; field: Field; row: Row; labels: Labels }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { kind, choices, currencyFrom } = field;
  const cell = row[name] ?? null;
  if (typeof cell === 'boolean')
    return cell ? <Icon icon="tick" title={t('kit.yes')} /> : <span className="muted">{t('kit.no')}</span>;
  if (cell === null || cell === '' || (Array.isArray(cell) && cell.length === 0))
    return <span className="muted">{MISSING}</span>;
  if (kind === 'files') return <FileButtons files={cell as StoredFile[]} />;
  if (kind === 'time') return formatDateTime(Number(cell));
  if (kind === 'picture') return <img className="kit-picture" src={pictureUrl(cell as string)} alt="" />;
  if (kind === 'integer' && !field.plain) return formatNumber(Number(cell));
  if (field.reciprocal) return reciprocalOf(Number(cell));
  if (kind === 'money')
    return formatCurrency(Number(cell), currencyFrom ? ((row[currencyFrom] as string | null) ?? 'CNY') : 'CNY', locale);
  const text = ([cell].flat() as Id[]).map((value) => (choices ?? labels[name])?.[value]?.[locale] ?? value).join(', ');
  if (field.language) return <span>{text}</span>;
  return choices ? <span className="badge">{text}</span> : text;
}

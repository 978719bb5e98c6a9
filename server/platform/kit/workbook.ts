import type { Locale } from '../../../contract/core/messages.ts';
import {
  columnsIn,
  reciprocalOf,
  type Cell,
  type Field,
  type Listing,
  type Resource,
  type StoredFile,
} from '../../../contract/platform/kit/index.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { tableWorkbook, type CellKind, type CellValue } from '../../../engine/export/index.ts';
import { Reader } from '../../../engine/query/index.ts';
import { isSample, type Workspace } from '../../workspace.ts';
import { idsIn } from './listing.ts';

const KINDS: Partial<Record<Field['kind'], CellKind>> = { integer: 'count', decimal: 'price', money: 'money' };

export function valueOf(
  { kind, choices, plain, reciprocal }: Field,
  cell: Cell,
  names: Listing['labels'][string],
  locale: Locale,
): CellValue {
  if (cell === null) return null;
  if (typeof cell === 'boolean') return (cell ? TEXTS.kit.yes : TEXTS.kit.no)[locale];
  if (kind === 'files') return (cell as StoredFile[]).map(({ name }) => name).join(', ');
  if (kind === 'time') return new Date(Number(cell)).toISOString().slice(0, 19).replace('T', ' ');
  if (kind === 'money') return Number(cell) / 100;
  if (reciprocal) return reciprocalOf(Number(cell));
  if (plain) return Number(cell).toString();
  if (kind in KINDS) return Number(cell);
  return idsIn(cell)
    .map((value) => (choices ?? names)[value]?.[locale] ?? value)
    .join(', ');
}

export async function workbookOf(
  workspace: Workspace,
  resource: Resource,
  { rows, labels }: Listing,
  locale: Locale,
): Promise<Buffer> {
  const fields = columnsIn(resource, locale);
  const unitOf = ({ kind, currencyFrom }: Field): string =>
    kind === 'time' ? ' (UTC)' : kind === 'money' && !currencyFrom ? ' (CNY)' : '';
  const columns = fields.map(([name, field]) => ({
    name,
    header: field.label[locale] + unitOf(field),
    kind: (field.plain ? undefined : KINDS[field.kind]) ?? 'text',
    width: field.kind === 'longText' ? 60 : 22,
  }));
  const cells = rows.map((row) =>
    fields.map(([name, field]) => valueOf(field, row[name] ?? null, labels[name] ?? {}, locale)),
  );
  const title = (await isSample(workspace.db)) ? TEXTS.kit.fictional[locale] : resource.title[locale];
  const reader = new Reader(workspace.engine, await workspace.store.snapshot(), { all: false, held: [] });
  return tableWorkbook(reader, title, columns, cells);
}

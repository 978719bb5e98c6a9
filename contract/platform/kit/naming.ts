import type { Locale } from '../../core/messages.ts';
import type { Field, Row } from './fields.ts';
import type { Resource } from './resource.ts';

const NAMING_KINDS = ['text', 'ref', 'money'];
const MAX_NAMING = 4;

/** The columns that a reader of this language is shown. */
export const columnsIn = ({ columns }: Resource, locale: Locale): [string, Field][] =>
  Object.entries(columns).filter(([, { language = locale }]) => language === locale);

/** The columns by which a person knows this row from others. Of two that differ in language alone, one is enough. */
export function namingColumns(resource: Resource, row: Row, locale: Locale): [string, Field][] {
  const { namedBy } = resource;
  const [own, other] = locale === 'en' ? ['En', 'Zh'] : ['Zh', 'En'];
  const isTwin = (name: string): boolean => name.endsWith(other) && Boolean(row[name.slice(0, -other.length) + own]);
  const filled = columnsIn(resource, locale).filter(([name]) => (row[name] ?? '') !== '' && !isTwin(name));
  return namedBy
    ? filled.filter(([name]) => namedBy.includes(name))
    : filled.filter(([, { kind, detail }]) => !detail && NAMING_KINDS.includes(kind)).slice(0, MAX_NAMING);
}

import type { Locale, Translated } from '../../../contract/core/messages.ts';
import {
  both,
  namingColumns,
  type Field,
  type Id,
  type Labels,
  type Resource,
  type Row,
} from '../../../contract/platform/kit/index.ts';
import { toDecimal } from '../../../contract/core/money.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import type { Db } from '../../db/index.ts';
import type { Deed } from '../../http/index.ts';
import type { ResourceReader } from './listing.ts';
import { valueOf } from './workbook.ts';

const OPERATIONS: Record<string, Translated | undefined> = TEXTS.kit.operations;
const SEARCH = TEXTS.kit.search;
const MAX_VALUE = 200;

const inBoth = (words: (locale: Locale) => string): Translated => both(words('en'), words('zh'));

function wordsOf(name: string, field: Field, row: Row, labels: Labels, locale: Locale): string {
  const cell = row[name] ?? null;
  if (field.kind === 'password') return '…';
  if (field.kind === 'money' && typeof cell === 'number')
    return `${toDecimal(cell)} ${field.currencyFrom ? ((row[field.currencyFrom] as string | null) ?? '') : 'CNY'}`.trim();
  const value = valueOf(field, cell, labels[name] ?? {}, locale) ?? '';
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return text === '' ? '–' : text.slice(0, MAX_VALUE) + (field.kind === 'time' ? ' UTC' : '');
}

/** The input's values that are valid. A refused call may have sent anything. */
function validIn(fields: [string, Field][], input: Record<string, unknown>): Row {
  const valid = fields.flatMap(([name, { schema }]) => {
    const { data } = schema.safeParse(input[name]);
    return data === undefined ? [] : [[name, data]];
  });
  return Object.fromEntries(valid) as Row;
}

/** One call on a list, in the words of its screen: which row it is for, and what it changes from and to. */
export async function deedOf(
  db: Db,
  resource: Resource,
  reader: ResourceReader,
  operation: string,
  input: Record<string, unknown>,
): Promise<Deed> {
  const action = resource.actions[operation];
  const label = action?.label ?? OPERATIONS[operation];
  const isWriting = operation === 'add' || operation === 'edit';
  const fields = Object.entries(action?.fields ?? (isWriting ? resource.form : resource.columns));
  const id = resource.idIsText ? input[resource.id] : Number(input[resource.id]);
  const hasId = typeof id === 'string' || Number.isSafeInteger(id);
  const before = hasId ? await reader.one(db, id as Id) : undefined;
  const given = validIn(fields, input);
  const after = { ...before, ...given };
  const labels = await reader.labels(db, [before ?? {}, given]);
  const named = before ?? (operation === 'add' ? given : {});

  function target(locale: Locale): string {
    const names = namingColumns(resource, named, locale).map(([name, field]) =>
      wordsOf(name, field, named, labels, locale),
    );
    return [...new Set(names)].join(' · ') || (hasId && !before ? `#${String(id)}` : '');
  }
  function details(locale: Locale): string {
    const changes = fields
      .filter(
        ([name, { blank }]) => name in given && (given[name] !== null || (!blank && (before?.[name] ?? null) !== null)),
      )
      .map(([name, field]) => {
        const states = before && name in before && !field.blank ? [before, after] : [after];
        const words = new Set(states.map((row) => wordsOf(name, field, row, labels, locale)));
        return `${field.label[locale]}: ${[...words].join(' → ')}`;
      });
    const search = typeof input.keyword === 'string' && input.keyword ? [`${SEARCH[locale]}: ${input.keyword}`] : [];
    return [...search, ...changes].join('; ');
  }
  return {
    action: inBoth((locale) => `${resource.title[locale]}: ${label?.[locale] ?? operation}`),
    target: inBoth(target),
    details: inBoth(details),
  };
}

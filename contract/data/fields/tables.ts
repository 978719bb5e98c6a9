import { AppError } from '../../catalogue.ts';
import { TEXTS } from '../../texts/index.ts';
import { filterSchema } from '../../trade/query.ts';
import type { Draft, PlainTable, Rule } from './definitions.ts';

const RULE_COLUMNS = ['words', 'label', 'filter'] as const;

/**
 * Text that a spreadsheet would run as a formula, or turn into a number, a date or a truth value. An apostrophe before
 * it guards it. Text that looks guarded already is guarded too, so that reading can always undo it.
 */
const AT_RISK =
  /^'*(?:[=+\-@＝＋－＠]|(?:true|false)$|(?=.*\d)(?:[\d\s.,:/%()+e$€£¥-]|[ap]m|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec))+$)/i;

const guarded = (text: string): string => (AT_RISK.test(text) ? `'${text}` : text);
const unguarded = (text: string): string => (AT_RISK.test(text) ? text.replace(/^'/, '') : text);

function filterIn(cell: string, row: number): Rule['filter'] {
  try {
    return cell ? filterSchema.parse(JSON.parse(cell)) : undefined;
  } catch {
    throw new AppError('ruleFilterInvalid', { row });
  }
}

/** From the columns `words` and `label`, and `filter` if there is one. They may be headed in either language. */
export function rulesOfTable({ columns, rows }: PlainTable): Rule[] {
  const [words = -1, label = -1, filter = -1] = RULE_COLUMNS.map((name) =>
    columns.findIndex((header) => [name, TEXTS.fields.ruleColumns[name].zh].includes(header.trim().toLowerCase())),
  );
  if (words < 0 || label < 0) throw new AppError('rulesNeedColumns', { found: columns.slice(0, 10).join(', ') });
  return rows.map((cells, index) => {
    const at = (place: number): string => unguarded(String(cells[place] ?? '').trim());
    if (!at(label)) throw new AppError('ruleRowWithoutLabel', { row: index + 2 });
    return { words: at(words), label: at(label), filter: filterIn(at(filter), index + 2) };
  });
}

const tableOfRules = (rules: Rule[]): PlainTable => ({
  columns: [...RULE_COLUMNS],
  rows: rules.map(({ words, label, filter }) => [words, label, filter ? JSON.stringify(filter) : '']),
});

/** As Excel opens it, and as `rulesOfTable` reads it back unchanged. */
export function csvOfRules(rules: Rule[]): string {
  const { columns, rows } = tableOfRules(rules);
  const quoted = (cell: string | number): string => `"${guarded(String(cell)).replaceAll('"', '""')}"`;
  return `\uFEFF${[columns, ...rows].map((cells) => `${cells.map(quoted).join(',')}\r\n`).join('')}`;
}

/** The table's first column holds the keys. */
export function lookupOfTable({ columns, rows }: PlainTable, on: string, valueColumn = 1): Draft {
  const header = columns[valueColumn];
  if (header === undefined) throw new AppError('lookupNeedsColumns');
  return { kind: 'lookup', on, header, rows: rows.map((cells) => [String(cells[0] ?? ''), cells[valueColumn] ?? '']) };
}

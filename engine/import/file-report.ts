import { message } from '../../contract/catalogue.ts';
import type { Message } from '../../contract/core/messages.ts';
import {
  IMPORT_FIELDS,
  type FieldSource,
  type FileReport,
  type ImportField,
} from '../../contract/data/imports/index.ts';
import { isOneOf } from '../../contract/trade/fields.ts';
import { flowsOf, flowsSeen, roleFor } from './detect/make-plan.ts';
import { AMOUNT_ROLES, amountOf, isSpread, usedColumns, type Amount, type Plan, type Source } from './detect/plan.ts';
import type { Role } from './layouts/roles.ts';
import { BY_FLOW } from './detect/rules.ts';
import { mayBe } from './detect/value-kinds.ts';
import type { ReadFiles } from './read-files.ts';
import { recalledOf, rememberedMessages } from './recalled.ts';
import { parseDate } from './values/dates.ts';

/** The last rows of old and new Excel sheets. */
const SPREADSHEET_ROWS = [65_536, 1_048_576];

function sourceOf(plan: Plan, field: ImportField): (Source & Partial<Amount>) | undefined {
  const ofRole = (role: Role | undefined) =>
    role && (isOneOf(AMOUNT_ROLES, role) ? amountOf(plan, role) : plan.sources[role]);
  const [slot] = plan.slots;
  const [amount] = Object.values(slot?.amounts ?? {});
  if (field === 'trader' || field === 'counterparty') return undefined;
  if (field in BY_FLOW)
    return flowsSeen(plan)
      .map((flow) => ofRole(roleFor(plan, field as keyof typeof BY_FLOW, flow)))
      .find(Boolean);
  if (field === 'weightKg') return ofRole(field) ?? ofRole('grossWeight');
  if (field === 'date' && slot?.period !== undefined) return { column: amount?.column, origin: 'name' };
  if (field === 'flow' && slot?.flow && !plan.sources.flow) {
    return flowsOf(plan).length > 1
      ? { column: amount?.column, origin: 'name' }
      : { constant: slot.flow, origin: 'name' };
  }
  const inHeader =
    field === 'currency'
      ? amountOf(plan, 'value')?.currency
      : field === 'unit'
        ? amountOf(plan, 'quantity')?.unit
        : undefined;
  return ofRole(field) ?? (inHeader ? { constant: inHeader, origin: 'name' } : undefined);
}

function fieldsOf(plan: Plan): FieldSource[] {
  return IMPORT_FIELDS.flatMap((field) => {
    const source = sourceOf(plan, field);
    if (!source) return [];
    return [
      {
        field,
        column: source.column?.name ?? null,
        constant: source.constant ?? null,
        origin: source.origin,
        scale: source.scale ?? 1,
      },
    ];
  });
}

/** Where periods run across, the columns of figures for a year of which nothing is read: "Jan-Jun 2024", "2024 Q1". */
function periodsLeftOut(plan: Plan): Message[] {
  if (plan.slots[0]?.period === undefined || plan.monthsAcross) return [];
  const used = usedColumns(plan);
  const years = plan.slots.map(({ period = '' }) =>
    (parseDate(period, 'dmy') ?? parseDate(period, 'mdy'))?.date.slice(0, 4),
  );
  const columns = plan.table.columns.filter((column) => {
    const year = /(?<!\d)(19|20)\d\d(?!\d)/.exec(column.label)?.[0];
    return year && !years.includes(year) && !used.has(column.index) && mayBe(column, 'number');
  });
  const names = columns.slice(0, 10).map(({ name }) => name);
  return names.length > 0 ? [message('periodsLeftOut', { columns: names.join('; ') })] : [];
}

const listed = (some: FieldSource[]): string[] =>
  some.map(({ field, column, constant }) => `${field}=${column ?? constant ?? ''}`);

function warningsOf(plan: Plan, fields: FieldSource[]): Message[] {
  const { table, layout, doubtful } = plan;
  const supplied = fields.filter(({ origin, constant }) => origin === 'layout' && constant);
  const isCapped =
    layout?.rowCaps?.includes(table.rows) === true || SPREADSHEET_ROWS.includes(table.header.lastLine + table.rows);
  const all = [
    ...table.book.warnings,
    ...(isCapped && !layout?.verbatim ? [message('rowCapReached', { rows: table.rows })] : []),
    ...(supplied.length > 0
      ? [message('layoutConstants', { layout: layout?.name ?? '', constants: listed(supplied).join(', ') })]
      : []),
    ...(layout?.states ? [message('layoutStates', { layout: layout.name, line: layout.states })] : []),
    ...doubtful.map(({ column, field }) => message('columnDoubtful', { column: column.name, field })),
    ...periodsLeftOut(plan),
    ...plan.warnings,
  ];
  return [...new Map(all.map((warning) => [JSON.stringify(warning), warning])).values()];
}

/** How a table was read. Its counts and totals come later. */
export function describeSheet({ key, plan, joined, reconciliation }: ReadFiles['sheets'][number]): FileReport {
  const { table } = plan;
  const { book, file } = table;
  const fields = fieldsOf(plan);
  const recalled = recalledOf(plan, fields);
  const amountColumns = plan.slots.flatMap(({ amounts }) => Object.values(amounts).map(({ column }) => column.name));
  const firstRows = table.preview.slice(0, 3);
  const joinings = joined.flatMap((other) => [
    message('measureJoined', { sheet: other.measure?.name ?? other.table.sheet ?? '' }),
    ...other.warnings,
  ]);
  return {
    key,
    fileKey: file.key,
    file: file.name,
    format: book.format,
    encoding: book.encoding ?? null,
    encodingSamples: book.encodingSamples ?? [],
    separator: book.separator ?? null,
    decimal: plan.decimal,
    sheet: table.sheet,
    sheets: book.sheets.flatMap(({ name }) => name ?? []),
    layout: plan.layout?.name ?? null,
    headerLine: table.header.line,
    columns: table.columns.map(({ name }) => name),
    preview: table.preview,
    fields,
    spreadColumns: isSpread(plan) ? amountColumns : [],
    doubtful: plan.doubtful.map(({ column, field }) => ({ column: column.name, field })),
    dataset: null,
    questions: plan.questions.map((question) =>
      question.rows.length > 0 || question.kind === 'sheet' ? question : { ...question, rows: firstRows },
    ),
    counts: null,
    summary: null,
    remembered: rememberedMessages(recalled),
    recalled,
    reconciliation,
    warnings: [...warningsOf(plan, fields), ...joinings],
  };
}

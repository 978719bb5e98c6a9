import { posix } from 'node:path';
import { AMOUNT_FIELDS, type ImportField } from '../../../contract/data/imports/index.ts';
import { FLOWS, isOneOf } from '../../../contract/trade/fields.ts';
import { answer, ask, isAsked } from './questions.ts';
import { flowIn } from './amounts.ts';
import { readHeader } from './header-words.ts';
import { hasRole, usedColumns, type Plan } from './plan.ts';
import type { Column } from './table.ts';
import { mayBe, shareOf } from './value-kinds.ts';

const MAX_ANSWERS = 4;

const doubtfulFor = ({ doubtful }: Plan, fits: (field: ImportField) => boolean): string[] =>
  doubtful.filter(({ field }) => fits(field)).map(({ column }) => column.name);

function askForFlow(plan: Plan): void {
  const { file, sheet, header } = plan.table;
  const hint = flowIn(readHeader([posix.basename(file.name), sheet, ...header.titles].join(' ')));
  const flows = hint === 'export' ? FLOWS.toReversed() : FLOWS;
  const answers = flows.map((flow) =>
    answer(flow === 'import' ? 'answerImports' : 'answerExports', {}, { set: { flow } }),
  );
  const examples = doubtfulFor(plan, (field) => field === 'flow');
  ask(plan, 'noFlow', {}, { kind: 'missing', field: 'flow', examples, answers });
}

/** Columns whose headers speak of money, and of no price, duty or freight. */
function moneyColumns(plan: Plan): Column[] {
  const used = usedColumns(plan);
  return plan.table.columns.filter((column) => {
    const { tags } = plan.measure && column.words.tags.has('value') ? readHeader(plan.measure.label) : column.words;
    const isMoney = (['value', 'cif', 'fob', 'inCurrency'] as const).some((tag) => tags.has(tag));
    const isOther = (['other', 'weight', 'quantity', 'inMass', 'inUnit', 'unit', 'code'] as const).some((tag) =>
      tags.has(tag),
    );
    return (
      isMoney && !isOther && !used.has(column.index) && mayBe(column, 'number') && shareOf(column, 'number') >= 0.5
    );
  });
}

/** Asks for a date, a flow or an amount that nothing has supplied. */
export function askForWhatIsMissing(plan: Plan): void {
  const { sources, slots, unread } = plan;
  if (!(sources.date ?? sources.year ?? (slots[0]?.period !== undefined && !plan.monthsAcross))) {
    const examples = doubtfulFor(plan, (field) => field === 'date');
    const answers = examples
      .slice(0, MAX_ANSWERS)
      .map((column) => answer('answerDateIs', { column }, { map: { date: column } }));
    ask(plan, 'noDate', {}, { kind: 'missing', field: 'date', examples, answers });
  }
  if (!sources.flow && !slots.every(({ flow }) => flow)) askForFlow(plan);
  if (isAsked(plan, 'whichIsWhich') || hasRole(plan, 'valueUsd') || hasRole(plan, 'value')) return;

  const money = unread.has('valueUsd') || unread.has('value') ? [] : moneyColumns(plan);
  const answers = money
    .slice(0, MAX_ANSWERS)
    .map(({ name, words }) =>
      answer('answerValueIs', { column: name }, { map: { [words.currency === 'USD' ? 'valueUsd' : 'value']: name } }),
    );
  if (slots.every(({ amounts }) => Object.keys(amounts).length === 0)) {
    const examples = doubtfulFor(plan, (field) => isOneOf(AMOUNT_FIELDS, field));
    ask(plan, 'noAmount', {}, { kind: 'missing', field: 'valueUsd', examples, answers });
  } else if (money.length > 0) {
    const examples = money.map(({ name }) => name);
    const none = answer('answerNoValue', {}, { map: { valueUsd: null } });
    ask(plan, 'moneyUnmapped', {}, { kind: 'missing', field: 'valueUsd', examples, answers: [...answers, none] });
  }
}

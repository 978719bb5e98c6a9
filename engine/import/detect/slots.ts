import { FLOWS, type Flow } from '../../../contract/trade/fields.ts';
import { isPartOfYear, isYearLong } from '../values/dates.ts';
import { answer, ask, meaningOf } from './questions.ts';
import { untyped } from '../read/spool.ts';
import { squeeze } from '../values/text.ts';
import { parseFlow } from '../values/vocabulary.ts';
import { namesAnAmount } from './rules.ts';
import { amountFrom, chooseAmounts, flowIn, holdsAmounts, mayMeasure } from './amounts.ts';
import { readHeader, type Words } from './header-words.ts';
import { comparesYears, readPeriodHeader, type PeriodHeader } from '../values/period-headers.ts';
import { AMOUNT_ROLES, isChosen, type Plan, type Slot } from './plan.ts';
import type { Column } from './table.ts';
import { measureIn } from './statements.ts';
import { mayBe, shareOf } from './value-kinds.ts';

const VAGUE_TAGS = ['filler', 'total', 'import', 'export', 'scaled'];
const isVague = ({ tags }: Words, ...also: string[]): boolean =>
  [...tags].every((tag) => [...VAGUE_TAGS, ...also].includes(tag));

function speaksOfMoney(line: string): boolean {
  const { currency, tags } = readHeader(line);
  return Boolean(currency) || (tags.has('value') && !tags.has('inMass'));
}

/** What the rows, the unit column, the sheet's name or a title says that the table's numbers are. */
function tableMeasure({ measure, table, sources }: Plan): string | undefined {
  const [unit, ...otherUnits] = sources.unit?.column?.values ?? [];
  const moneyUnit = unit && otherUnits.length === 0 && readHeader(unit).currency ? unit : undefined;
  const isMeasure = (text: string): boolean => namesAnAmount(readHeader(text)) && readHeader(text).unknown === 0;
  const { titles } = table.header;
  const lines = [titles, table.notes, table.about].find((some) =>
    some.some((line) => speaksOfMoney(line) || measureIn([line])),
  );
  const mass = lines?.some(speaksOfMoney) ? undefined : measureIn(lines ?? []);
  return measure?.label ?? moneyUnit ?? [table.sheet ?? '', ...titles].find(isMeasure) ?? mass;
}

/** "2024*" above the note "* January-September" is that part of the year. */
function withFootnote({ table }: Plan, label: string): string {
  const mark = /\*+$/.exec(label)?.[0] ?? '';
  const note = mark && table.notes.find((line) => /^\*+/.exec(line)?.[0] === mark);
  const part = note ? readPeriodHeader(note.slice(mark.length).replace(/\b(19|20)\d\d\b|\.$/g, '')) : undefined;
  return part && isPartOfYear(part.period) ? `${label.slice(0, -mark.length)} ${part.period}` : label;
}

/** The columns that each hold one period, unless the rows have dates of their own. */
function periodColumns(plan: Plan, columns: Column[]): Map<Column, PeriodHeader> {
  const { date, month } = plan.sources;
  const found = columns.flatMap((column) => {
    const header =
      column.isEmpty || mayBe(column, 'number') || column.values.every((cell) => /^\W?\d/.test(cell))
        ? readPeriodHeader(withFootnote(plan, column.label))
        : undefined;
    return header ? [[column, header] as const] : [];
  });
  const months = found.filter(([, { isMonthOnly }]) => isMonthOnly);
  const isYearly = !date || (date.column ? shareOf(date.column, 'year') >= 0.5 : isYearLong(date.constant ?? ''));
  if (months.length > 1 && !month && isYearly) return new Map(months);
  const headers = found.map(([, header]) => header);
  const dated = found.filter(([, header]) => !header.isMonthOnly && !comparesYears(header, headers));
  return new Map(date || month || plan.sources.year ? [] : dated);
}

/** Which of the columns with the same period and header each one is: 0 for the first. */
function placesInPeriod(periods: Map<Column, PeriodHeader>): Map<number, { place: number; alike: number }> {
  const groups = Map.groupBy(periods, ([, { period, rest }]) => `${period} ${squeeze(rest)}`);
  return new Map(
    [...groups.values()].flatMap((own) => own.map(([{ index }], place) => [index, { place, alike: own.length }])),
  );
}

function spreadPeriods(
  plan: Plan,
  periods: Map<Column, PeriodHeader>,
  fixed: Slot,
): { slot: Slot; columns: Column[] }[] {
  const measure = tableMeasure(plan) ?? 'value';
  const places = placesInPeriod(periods);
  const kindOf = (index: number | undefined): string | undefined => {
    const header = [...periods].find(([column]) => column.index === index)?.[1];
    return header && `${squeeze(header.rest)} ${places.get(index ?? -1)?.place ?? 0}`;
  };
  // What the user says of one period's column holds for its like in every period.
  const chosenKinds = new Map(AMOUNT_ROLES.map((role) => [kindOf(fixed.amounts[role]?.column.index), role]));
  const groups = new Map<string, { slot: Slot; columns: Column[] }>();
  for (const [original, { period, rest }] of periods) {
    const { place = 0, alike = 1 } = places.get(original.index) ?? {};
    const named = plan.layout?.underEachPeriod;
    const own = readHeader(named?.length === alike ? (named[place] ?? '') : rest);
    const chosen = chosenKinds.get(`${squeeze(rest)} ${place}`);
    const words = isVague(own) && own.unknown === 0 ? readHeader(`${rest} ${measure}`) : own;
    const flow = flowIn(words);
    const group = groups.get(`${period} ${flow ?? ''}`) ?? { slot: { period, flow, amounts: {} }, columns: [] };
    groups.set(`${period} ${flow ?? ''}`, group);
    if (chosen) {
      const column = { ...original, words: mayMeasure(words, chosen) ? words : readHeader(rest) };
      group.slot.amounts[chosen] = amountFrom(column, chosen, fixed.amounts[chosen]?.origin ?? 'option');
    }
    // Once one of a pair is named, the other is not taken for the same thing on a guess.
    else if (alike === 1 || named || Object.keys(fixed.amounts).length === 0)
      group.columns.push({ ...original, words });
  }
  return [...groups.values()];
}

/** A period whose only figures have a header that we understand in part would be missing from every total. */
function askAboutUnreadPeriods(plan: Plan, groups: { slot: Slot; columns: Column[] }[]): void {
  const isRead = ({ slot }: (typeof groups)[number]): boolean => Object.keys(slot.amounts).length > 0;
  const unread = groups.filter((group) => !isRead(group)).flatMap(({ columns }) => columns);
  const [column] = unread.filter(({ isEmpty, words }) => !isEmpty && words.unknown > 0 && !words.tags.has('other'));
  if (!column || !groups.some(isRead) || meaningOf(plan, 'rows', 'periods')) return;
  const answers = [
    answer('answerValueIs', { column: column.name }, { map: { value: column.name } }),
    answer('answerLeaveUnread', {}, { means: { 'rows:periods': 'skip' } }),
  ];
  ask(plan, 'periodUnread', {}, { kind: 'columns', field: 'valueUsd', column: column.name, answers });
}

/** Two columns under one period, and nothing to say which is which. */
function askWhichIsWhich(plan: Plan, [first, second]: [Column, Column]): void {
  const sum = ({ sample }: Column): number => sample.reduce((total, cell) => total + (Number(untyped(cell)) || 0), 0);
  const pairs = [
    [first, second],
    [second, first],
  ] as const;
  const answers = (sum(first) > sum(second) * 50 ? pairs.toReversed() : pairs).map(([weight, value]) =>
    answer(
      'answerWeightAndValue',
      { weight: weight.name, value: value.name },
      { map: { weightKg: weight.name, value: value.name } },
    ),
  );
  const alone = [first, second].map(({ name }) => answer('answerValueIs', { column: name }, { map: { value: name } }));
  const examples = [first.name, second.name];
  ask(
    plan,
    'whichIsWhich',
    { columns: examples.join('", "') },
    { kind: 'columns', field: 'valueUsd', column: first.name, examples, answers: [...answers, ...alone] },
  );
}

/** A column called only "Value" holds whatever the table measures. */
function inContext(plan: Plan, column: Column): Column {
  const label = plan.measure?.label ?? tableMeasure(plan);
  const isGeneric = column.words.tags.has('value') && isVague(column.words, 'value', 'localMoney');
  const hasOthers = plan.table.columns.some((other) => other.index !== column.index && holdsAmounts(other));
  const isTold =
    label && (plan.measure ?? readHeader(label).currency ?? (!hasOthers && readHeader(label).tags.has('inMass')));
  if (!isTold || !isGeneric || (hasOthers && !mayMeasure(readHeader(label), 'value'))) return column;
  return { ...column, words: readHeader(`${flowIn(column.words) ?? ''} ${label}`) };
}

/** Finds the amounts. `fixed` has those that an option, a layout or a field's own name gave. */
export function detectSlots(plan: Plan, fixed: Slot, free: Column[], flows: Flow[]): Slot[] {
  const given = Object.values(fixed.amounts);
  const periods = periodColumns(
    plan,
    [...free, ...given.map(({ column }) => column)].sort((a, b) => a.index - b.index),
  );
  const isOverruled = given.some((amount) => isChosen(amount) && !periods.has(amount.column));
  if (periods.size > 0 && !isOverruled) {
    const groups = spreadPeriods(plan, periods, fixed);
    for (const { slot, columns } of groups) chooseAmounts(plan, slot, columns, flows);
    const rivals = groups.map(({ slot, columns }) =>
      Object.keys(slot.amounts).length > 0
        ? []
        : columns.filter((column) => !column.isEmpty && namesAnAmount(column.words) && column.words.unknown === 0),
    );
    const [first, second] = rivals.find(({ length }) => length > 1) ?? [];
    if (first && second) askWhichIsWhich(plan, [first, second]);
    else askAboutUnreadPeriods(plan, groups);
    const slots = groups.map(({ slot }) => slot).filter(({ amounts }) => Object.keys(amounts).length > 0);
    plan.monthsAcross = slots.length > 0 && [...periods.values()].some(({ isMonthOnly }) => isMonthOnly);
    if (slots.length > 0) return slots;
    if (first) return groups.map(({ slot }) => slot);
  }

  const columns = free.map((column) => {
    const isBareFlow = flowIn(column.words) && isVague(column.words) && column.words.unknown === 0;
    return isBareFlow
      ? { ...column, words: readHeader(`${column.label} ${tableMeasure(plan) ?? 'value'}`) }
      : inContext(plan, column);
  });
  const ofFlow = (flow: Flow): Column[] =>
    columns.filter((column) => flowIn(column.words) === flow && namesAnAmount(column.words) && mayBe(column, 'number'));
  const flowColumn = plan.sources.flow?.column;
  const saysFlows = flowColumn && (flowColumn.values.length > 1 || parseFlow(flowColumn.values[0] ?? '')?.flow);
  if (!given.some(isChosen) && !saysFlows && FLOWS.every((flow) => ofFlow(flow).length > 0)) {
    if (flowColumn) delete plan.sources.flow;
    return FLOWS.map((flow) => {
      const slot: Slot = { flow, amounts: {} };
      chooseAmounts(plan, slot, ofFlow(flow), flows);
      return slot;
    });
  }
  chooseAmounts(plan, fixed, columns, flows);
  const named = new Set(Object.values(fixed.amounts).flatMap(({ column }) => flowIn(column.words) ?? []));
  return [{ ...fixed, flow: named.size === 1 && !plan.sources.flow ? [...named][0] : undefined }];
}

import { FLOWS, type Flow } from '../../../../contract/trade/fields.ts';
import { isYearLong } from '../values/dates.ts';
import { squeeze } from '../values/text.ts';
import { amountFrom, chooseAmounts, flowIn, namesAnAmount } from './amounts.ts';
import { readHeader, type Words } from './header-words.ts';
import { comparesYears, readPeriodHeader, type PeriodHeader } from './period-headers.ts';
import { AMOUNT_ROLES, isChosen, type Plan, type Slot } from './plan.ts';
import type { Column } from './table.ts';
import { massInTitles } from './titles.ts';
import { mayBe, shareOf } from './value-kinds.ts';

const VAGUE_TAGS = ['filler', 'total', 'import', 'export', 'scaled'];
const isVague = ({ tags }: Words, ...also: string[]): boolean =>
  [...tags].every((tag) => [...VAGUE_TAGS, ...also].includes(tag));

/** What the rows, the unit column, the sheet's name or a title says that the table's numbers are. */
function tableMeasure({ measure, table, sources }: Plan): string | undefined {
  const [unit, ...otherUnits] = sources.unit?.column?.values ?? [];
  const moneyUnit = unit && otherUnits.length === 0 && readHeader(unit).currency ? unit : undefined;
  const isMeasure = (text: string): boolean => namesAnAmount(readHeader(text)) && readHeader(text).unknown === 0;
  const { titles } = table.header;
  const speaksOfMoney = titles.map(readHeader).some(({ currency, tags }) => currency ?? tags.has('value'));
  const mass = speaksOfMoney ? undefined : massInTitles(titles);
  return measure?.label ?? moneyUnit ?? [table.sheet ?? '', ...titles].find(isMeasure) ?? mass;
}

/** The columns that each hold one period, unless the rows have dates of their own. */
function periodColumns(plan: Plan, columns: Column[]): Map<Column, PeriodHeader> {
  const { date, month } = plan.sources;
  const found = columns.flatMap((column) => {
    const header = column.isEmpty || mayBe(column, 'number') ? readPeriodHeader(column.label) : undefined;
    return header ? [[column, header] as const] : [];
  });
  const months = found.filter(([, { isMonthOnly }]) => isMonthOnly);
  const isYearly = !date || (date.column ? shareOf(date.column, 'year') >= 0.5 : isYearLong(date.constant ?? ''));
  if (months.length > 1 && !month && isYearly) return new Map(months);
  const headers = found.map(([, header]) => header);
  const dated = found.filter(([, header]) => !header.isMonthOnly && !comparesYears(header, headers));
  return new Map(date || month || plan.sources.year ? [] : dated);
}

function spreadPeriods(
  plan: Plan,
  periods: Map<Column, PeriodHeader>,
  fixed: Slot,
): Map<string, { slot: Slot; columns: Column[] }> {
  const measure = tableMeasure(plan) ?? 'value';
  const groups = new Map<string, { slot: Slot; columns: Column[] }>();
  for (const [original, { period, rest }] of periods) {
    const own = readHeader(rest);
    const column = { ...original, words: isVague(own) && own.unknown === 0 ? readHeader(`${rest} ${measure}`) : own };
    const flow = flowIn(column.words);
    const group = groups.get(`${period} ${flow ?? ''}`) ?? { slot: { period, flow, amounts: {} }, columns: [] };
    groups.set(`${period} ${flow ?? ''}`, group);
    // What the user says of one period's column holds for its like in every period.
    const chosen = AMOUNT_ROLES.find((role) => {
      const header = [...periods].find(([{ index }]) => index === fixed.amounts[role]?.column.index)?.[1];
      return header && squeeze(header.rest) === squeeze(rest);
    });
    if (chosen) group.slot.amounts[chosen] = amountFrom(column, chosen, fixed.amounts[chosen]?.origin ?? 'option');
    else group.columns.push(column);
  }
  return groups;
}

/** A column called only "Value" holds whatever the table measures. */
function inContext(plan: Plan, column: Column): Column {
  const label = plan.measure?.label ?? tableMeasure(plan);
  const isGeneric = column.words.tags.has('value') && isVague(column.words, 'value');
  if (!label || !isGeneric || (!plan.measure && !readHeader(label).currency)) return column;
  return { ...column, words: readHeader(label) };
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
    const groups = [...spreadPeriods(plan, periods, fixed).values()];
    for (const { slot, columns } of groups) chooseAmounts(plan, slot, columns, flows);
    const slots = groups.map(({ slot }) => slot).filter(({ amounts }) => Object.keys(amounts).length > 0);
    plan.monthsAcross = slots.length > 0 && [...periods.values()].some(({ isMonthOnly }) => isMonthOnly);
    if (slots.length > 0) return slots;
  }

  const columns = free.map((column) => {
    const isBareFlow = flowIn(column.words) && isVague(column.words) && column.words.unknown === 0;
    return isBareFlow
      ? { ...column, words: readHeader(`${column.label} ${tableMeasure(plan) ?? 'value'}`) }
      : inContext(plan, column);
  });
  const ofFlow = (flow: Flow): Column[] =>
    columns.filter((column) => flowIn(column.words) === flow && namesAnAmount(column.words) && mayBe(column, 'number'));
  if (!given.some(isChosen) && !plan.sources.flow?.column && FLOWS.every((flow) => ofFlow(flow).length > 0)) {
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

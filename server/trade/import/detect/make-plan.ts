import { message } from '../../../../contract/catalogue.ts';
import { AMOUNT_FIELDS, type FileOptions, type ImportField } from '../../../../contract/imports/index.ts';
import { FLOWS, type Flow } from '../../../../contract/trade/fields.ts';
import { kilogramsIn } from '../values/units.ts';
import { parseFlow } from '../values/vocabulary.ts';
import { detectDimensions, doubt } from './dimensions.ts';
import { Assigner } from './given.ts';
import { readHeader } from './header-words.ts';
import { layoutOf } from './layouts.ts';
import { amountOf, hasRole, isChosen, usedColumns, type Amount, type Plan } from './plan.ts';
import { BY_FLOW, type Role } from './rules.ts';
import { detectSlots } from './slots.ts';
import type { Table } from './table.ts';
import { massInTitles, moneyInTitles } from './titles.ts';
import { mayBe } from './value-kinds.ts';

/** The flows that the table's rows may have, the commonest first. */
export function flowsOf({ sources: { flow }, slots }: Plan): Flow[] {
  const stated = flow?.constant ? [flow.constant] : flow ? [] : slots.map((slot) => slot.flow);
  const known = FLOWS.filter((each) => stated.includes(each));
  return known.length > 0 ? known : [...FLOWS];
}

export const roleFor = (plan: Plan, field: keyof typeof BY_FLOW, flow: Flow): Role | undefined =>
  plan.unread.has(field) ? undefined : (BY_FLOW[field][flow] as Role[]).find((role) => hasRole(plan, role));

function settleDate(plan: Plan): void {
  const { sources } = plan;
  if (plan.monthsAcross && sources.date) sources.year = sources.date;
  const partsAreChosen = [sources.year, sources.month].some((part) => part && isChosen(part));
  const isOnlyAYear =
    sources.date?.column && sources.month && sources.date.origin !== 'layout' && mayBe(sources.date.column, 'year');
  if (isOnlyAYear) sources.year ??= sources.date;
  if (plan.monthsAcross || isOnlyAYear || (partsAreChosen && sources.date && !isChosen(sources.date)))
    delete sources.date;
  // Comtrade's yearly rows are of month 52.
  if (sources.month?.origin === 'layout' && sources.month.column && !mayBe(sources.month.column, 'month'))
    delete sources.month;
  if (!sources.date) return;
  delete sources.year;
  delete sources.month;
  delete sources.day;
}

/** Drops the roles that serve no field, given the flows and what else the file has. */
function settleSides(plan: Plan): void {
  const { sources } = plan;
  const flows = flowsOf(plan);
  const namesCompanies = (['importer', 'exporter', 'trader'] as const).some((role) => role in sources);
  if (flows.join() === 'export' && sources.origin && sources.destination && !namesCompanies)
    sources.sellerCountry ??= sources.origin;
  const fields = Object.keys(BY_FLOW) as (keyof typeof BY_FLOW)[];
  const serving = new Set(fields.flatMap((field) => flows.map((flow) => roleFor(plan, field, flow))));
  for (const field of fields) {
    for (const role of FLOWS.flatMap((flow): Role[] => BY_FLOW[field][flow])) {
      const column = sources[role]?.column;
      if (serving.has(role) || !column) continue;
      if (flows.some((flow) => !roleFor(plan, field, flow))) doubt(plan, column, field);
      Reflect.deleteProperty(sources, role);
    }
  }
}

/** The lines above the table, or a unit column that says one currency throughout. */
function statedMoney({ table, sources, measure }: Plan): ReturnType<typeof moneyInTitles> {
  const units = sources.unit?.column?.values ?? [];
  const inColumn = units.length === 1 && !measure ? moneyInTitles(units) : undefined;
  return inColumn?.currency ? inColumn : moneyInTitles(table.header.titles);
}

function ask(plan: Plan, field: ImportField, code: 'noDate' | 'noFlow' | 'noAmount' | 'noCurrency', column = ''): void {
  const examples = plan.doubtful
    .filter(
      (each) =>
        each.field === field ||
        (field === 'valueUsd' && code === 'noAmount' && AMOUNT_FIELDS.some((amount) => amount === each.field)),
    )
    .map((each) => each.column.name);
  const text = message(code, { file: plan.table.file.name, column });
  plan.questions.push({
    kind: 'missing',
    field,
    column: column || null,
    examples,
    message: text,
    rows: [],
    answers: [],
  });
}

function settleMoney(plan: Plan): void {
  const { sources, slots, layout, warnings } = plan;
  const title = statedMoney(plan);
  const isBare = ({ currency, origin }: Amount, role: string): boolean =>
    !currency && (role === 'value' || origin === 'name');
  const all = slots.flatMap(({ amounts }) =>
    (['valueUsd', 'exportValueUsd', 'value', 'exportValue'] as const).flatMap((role) => {
      const amount = amounts[role];
      return amount ? [{ amounts, role, amount }] : [];
    }),
  );
  const bare = all.filter(({ amount, role }) => isBare(amount, role));
  if (title && title.scale !== 1 && !layout) {
    for (const { amount } of all) {
      const { currency, column, scale } = amount;
      if (!currency || scale !== 1 || currency !== (title.currency ?? currency)) continue;
      amount.scale = title.scale;
      if (!warnings.some(({ code }) => code === 'currencyFromTitle'))
        warnings.push(message('currencyFromTitle', { column: column.name, currency, scale: title.scale }));
    }
  }
  const first = bare[0]?.amount.column;
  if (!first || layout?.verbatim) return;
  if (title && title.scale !== 1) {
    for (const { amount } of bare) if (amount.scale === 1) amount.scale = title.scale;
  }
  if (sources.currency) return;
  for (const { amounts, role, amount } of bare) {
    if (amounts.valueUsd?.currency === 'USD' && role === 'value' && !title) return;
    amount.currency = title?.currency ?? 'USD';
    if (amount.currency === 'USD' || role === 'value' || role === 'exportValue') continue;
    amounts[role === 'valueUsd' ? 'value' : 'exportValue'] = amount;
    Reflect.deleteProperty(amounts, role);
  }
  const hasSigns =
    first.values.some((cell) => /[\p{Sc}\p{L}]/u.test(cell)) &&
    first.values.every((cell) => /[\p{Sc}\p{L}]/u.test(cell));
  if (title)
    warnings.push(
      message('currencyFromTitle', { column: first.name, currency: title.currency ?? '', scale: title.scale }),
    );
  if (title?.currency) return;
  if (first.words.tags.has('localMoney') && !hasSigns) ask(plan, 'currency', 'noCurrency', first.name);
  else if (!hasSigns) warnings.push(message('dollarsAssumed', { column: first.name }));
}

/** Gives the mass in a title to a weight that names no unit, or else to such a quantity. */
function settleMass({ sources, slots, layout, table, warnings }: Plan): void {
  const stated = massInTitles(table.header.titles);
  if (!stated || layout || sources.unit || sources.weightUnit) return;
  const { unit, scale } = readHeader(stated);
  for (const { amounts } of slots) {
    const weights = [amounts.weightKg, amounts.grossWeight].flatMap((amount) => amount ?? []);
    for (const amount of weights.length > 0 ? weights : [amounts.quantity]) {
      if (!amount || amount.unit || amount.scale !== 1) continue;
      amount.unit = unit;
      amount.scale = scale * (weights.length > 0 ? (kilogramsIn(unit ?? null) ?? 1) : 1);
      if (!warnings.some(({ code }) => code === 'unitFromTitle'))
        warnings.push(message('unitFromTitle', { column: amount.column.name, unit: stated }));
    }
  }
}

function applyScales({ slots, layout }: Plan, { scale = {} }: FileOptions): void {
  const alike = {
    valueUsd: 'exportValueUsd',
    value: 'exportValue',
    weightKg: 'grossWeight',
    quantity: 'quantity',
  } as const;
  for (const { amounts } of slots) {
    for (const field of AMOUNT_FIELDS) {
      for (const amount of [amounts[field], amounts[alike[field]]]) {
        if (amount)
          amount.scale =
            scale[field] ?? (amount.origin === 'layout' ? layout?.scales?.[field] : undefined) ?? amount.scale;
      }
    }
  }
}

/** Leaves out a unit or a currency that belongs to no amount which is read. */
function dropOrphans(plan: Plan): void {
  const { sources } = plan;
  const isDetected = (role: Role): boolean =>
    sources[role]?.origin === 'values' ||
    (sources[role]?.origin === 'name' && sources[role].column?.label.toLowerCase() !== role);
  const [quantity, value] = [amountOf(plan, 'quantity'), amountOf(plan, 'value')];
  const weight = amountOf(plan, 'weightKg') ?? amountOf(plan, 'grossWeight');
  // A lone "Unit" beside a lone "Weight" is the weight's.
  if (weight && !weight.unit && !quantity && sources.unit && weight.origin === 'name')
    sources.weightUnit ??= sources.unit;
  if (!weight || weight.unit) delete sources.weightUnit;
  if (!hasRole(plan, 'secondQuantity')) delete sources.secondUnit;
  if ((!quantity || quantity.unit) && isDetected('unit')) delete sources.unit;
  if ((!value || value.currency) && (isDetected('currency') || sources.currency?.origin === 'layout'))
    delete sources.currency;
  delete sources.measure;
}

export function makePlan(table: Table, options: FileOptions, remembered: FileOptions, measure?: Plan['measure']): Plan {
  const layout = layoutOf(
    table.columns.map(({ plainLabel }) => plainLabel),
    table.book,
    table.sheet,
  );
  const plan: Plan = {
    table,
    options,
    remembered,
    layout,
    measure,
    sources: {},
    slots: [],
    monthsAcross: false,
    unread: new Set(),
    doubtful: [],
    questions: [],
    warnings: [],
  };
  const { sources } = plan;
  const assigner = new Assigner(plan);
  assigner.options(options, 'option');
  assigner.options(remembered, 'remembered');
  assigner.layoutColumns();
  if (!layout?.closed) {
    assigner.fieldNames();
    detectDimensions(plan, assigner.free);
  }
  assigner.layoutConstants();

  const used = usedColumns(plan);
  const free = layout?.closed ? [] : assigner.free.filter(({ index }) => !used.has(index));
  const slots = detectSlots(plan, assigner.fixed, free, flowsOf(plan));
  const ofChosenFlow = slots.filter(({ flow }) => !flow || flow === sources.flow?.constant);
  plan.slots = sources.flow?.constant && ofChosenFlow.length > 0 ? ofChosenFlow : slots;
  const sheetFlow =
    (table.sheet?.length ?? 0) > 1 ? parseFlow(table.sheet?.replace(/\d+/g, '') ?? '')?.flow : undefined;
  if (sheetFlow && !sources.flow && !plan.slots.some(({ flow }) => flow))
    sources.flow = { constant: sheetFlow, origin: 'name' };

  settleDate(plan);
  settleSides(plan);
  settleMoney(plan);
  settleMass(plan);
  applyScales(plan, { scale: { ...remembered.scale, ...options.scale } });
  dropOrphans(plan);

  const hasDate = sources.date ?? sources.year ?? (plan.slots[0]?.period !== undefined && !plan.monthsAcross);
  if (!hasDate) ask(plan, 'date', 'noDate');
  if (!sources.flow && !plan.slots.every(({ flow }) => flow)) ask(plan, 'flow', 'noFlow');
  if (plan.slots.every(({ amounts }) => Object.keys(amounts).length === 0)) ask(plan, 'valueUsd', 'noAmount');
  const finallyUsed = usedColumns(plan);
  const isRead = (field: ImportField): boolean =>
    field in BY_FLOW
      ? flowsOf(plan).some((flow) => roleFor(plan, field as keyof typeof BY_FLOW, flow))
      : hasRole(plan, field);
  plan.doubtful = plan.doubtful.filter(({ column, field }) => !finallyUsed.has(column.index) && !isRead(field));
  return plan;
}

import { AppError } from '../../../contract/catalogue.ts';
import type { FileOptions, ImportField } from '../../../contract/data/imports/index.ts';
import { FLOWS, type Flow } from '../../../contract/trade/fields.ts';
import { codeIn } from '../layouts/index.ts';
import { parseFlow } from '../values/vocabulary.ts';
import { flowIn } from './amounts.ts';
import { SAID } from './blocks.ts';
import { detectDimensions, doubt, isHeadedFlow } from './dimensions.ts';
import { Assigner, findColumn } from './given.ts';
import { readHeader } from './header-words.ts';
import { askForWhatIsMissing } from './missing.ts';
import { amountOf, hasRole, isChosen, namesShipments, usedColumns, type Measure, type Plan } from './plan.ts';
import type { Role } from '../layouts/roles.ts';
import { BY_FLOW } from './rules.ts';
import { detectSlots } from './slots.ts';
import type { Table } from './table.ts';
import { settleUnits } from './units.ts';
import { mayBe, surelyIs } from './value-kinds.ts';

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

const OF_A_PARTY = /consign|buyer|customer|shipper|seller|supplier|vendor|notify|收货|发货|买|卖/i;

/** Drops the roles that serve no field, given the flows and what else the file has. */
function settleSides(plan: Plan): void {
  const { sources } = plan;
  const flows = flowsOf(plan);
  if (flows.join() === 'export' && sources.origin && sources.destination && !namesShipments(plan))
    sources.sellerCountry ??= sources.origin;
  // Where a consignee lives, or where one shipment goes, does not say whose customs declared it.
  const isDoubtful = (role: Role): boolean =>
    role !== 'reporter' && (namesShipments(plan) || OF_A_PARTY.test(sources[role]?.column?.label ?? ''));
  const reporters = flows.flatMap((flow) => roleFor(plan, 'reporter', flow) ?? []);
  if (reporters.some(isDoubtful)) {
    for (const role of reporters) if (sources[role]?.column) doubt(plan, sources[role].column, 'reporter');
    plan.unread.add('reporter');
  }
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

/** What the sheet's name or a title says of all the rows. A lone table's title must say so plainly. */
function saidAbove({ table }: Plan, what: 'Flow' | 'Period'): string | undefined {
  const name = (table.sheet?.length ?? 0) > 1 ? (table.sheet ?? '') : '';
  const isPlain = (line: string): boolean =>
    table.isStacked === true || readHeader(line.replace(/\d{4}/g, '')).unknown === 0;
  // "Exports of Fiji" and "Außenhandel: Einfuhr", unless the other flow is named too.
  const flow = what === 'Flow' ? flowIn(readHeader(table.header.titles.join(' '))) : undefined;
  const leads = table.header.titles.some((line) =>
    line.split(/[:：]\s*/).some((clause) => flow && flowIn(readHeader(clause.split(' ')[0] ?? '')) === flow),
  );
  const titles = [
    ...(leads && flow ? [flow] : []),
    ...table.header.titles.filter(isPlain).flatMap((line) => SAID[what](line) ?? []),
  ];
  const inName = what === 'Flow' ? (parseFlow(name.replace(/\d+/g, ''))?.flow ?? SAID.Flow(name)) : SAID.Period(name);
  return table.isStacked
    ? (titles.at(-1) ?? inName ?? undefined)
    : (inName ?? (new Set(titles).size === 1 ? titles[0] : undefined));
}

/** One flow for all rows cannot be right where a column gives them two. */
function refuseOneFlowForTwo({ table, options, layout }: Plan): void {
  const narrowing = Object.keys(options.only ?? {}).map((name) => findColumn(table, name));
  for (const column of table.columns.filter((each) => !narrowing.includes(each))) {
    if (!isHeadedFlow(column) && !(surelyIs(column, 'flow') && column.values.some((cell) => cell.length > 3))) continue;
    const flows = column.values.map(
      (cell) => parseFlow(codeIn(layout, 'flow', cell) ?? cell)?.flow ?? (/^\d$/.test(cell) ? cell : null),
    );
    if (new Set(flows.filter(Boolean)).size > 1)
      throw new AppError('fileHasTwoFlows', { file: table.file.name, where: column.name });
  }
}

function settleFlow(plan: Plan): void {
  const { sources, slots, measure, statedFlows } = plan;
  const said = (measure && flowIn(readHeader(measure.label))) ?? parseFlow(saidAbove(plan, 'Flow') ?? '')?.flow;
  const own = FLOWS.filter((flow) => slots.some((slot) => slot.flow === flow));
  const stated = own.length > 0 ? own : said ? [said] : [];
  if (sources.flow?.origin === 'option' && sources.flow.constant) refuseOneFlowForTwo(plan);
  if (sources.flow?.origin === 'remembered' && sources.flow.constant && stated.length > 0) delete sources.flow;
  const chosen = sources.flow?.constant;
  // Of two flows side by side, the user may take one.
  if (chosen && own.length > 1) plan.slots = slots.filter(({ flow }) => !flow || flow === chosen);
  else statedFlows.push(...stated);
  if (chosen && own.length === 1) for (const slot of slots) delete slot.flow;
  if (said && !sources.flow && own.length === 0) sources.flow = { constant: said, origin: 'name' };
}

/** A lone "Unit" beside a lone "Weight" is the weight's. */
function settleWeightUnit(plan: Plan): void {
  const { sources } = plan;
  const weight = amountOf(plan, 'weightKg') ?? amountOf(plan, 'grossWeight');
  const isMass = (sources.unit?.column?.values ?? [sources.unit?.constant ?? '']).some((cell) =>
    readHeader(cell).tags.has('inMass'),
  );
  if (weight && !amountOf(plan, 'quantity') && isMass && weight.origin === 'name') sources.weightUnit ??= sources.unit;
  if (!weight || weight.unit) delete sources.weightUnit;
}

/** Leaves out a unit or a currency that belongs to no amount which is read. */
function dropOrphans(plan: Plan): void {
  const { sources } = plan;
  const isDetected = (role: Role): boolean =>
    sources[role]?.origin === 'values' ||
    (sources[role]?.origin === 'name' && sources[role].column?.label.toLowerCase() !== role);
  const [quantity, value] = [amountOf(plan, 'quantity'), amountOf(plan, 'value')];
  if (!hasRole(plan, 'secondQuantity')) delete sources.secondUnit;
  if ((!quantity || quantity.unit) && isDetected('unit')) delete sources.unit;
  if (
    (!value || value.currency) &&
    (isDetected('currency') || ['layout', 'remembered'].includes(sources.currency?.origin ?? '')) &&
    !(value && value.currency === sources.currency?.constant)
  )
    delete sources.currency;
  // "Currency" beside "FOB INR" is that of the invoice.
  if (value?.column.words.currency && !value.column.words.isBareDollar && sources.currency?.origin === 'name')
    delete sources.currency;
  delete sources.measure;
}

export function makePlan(table: Table, options: FileOptions, remembered: FileOptions, measure?: Measure): Plan {
  const { layout } = table;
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
    statedFlows: [],
    meanings: new Map(),
    recalled: {},
    kept: [],
    totals: [],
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
  plan.slots = detectSlots(plan, assigner.fixed, free, flowsOf(plan));
  const lacksYear = !sources.date && !sources.year && (plan.slots[0]?.period === undefined || plan.monthsAcross);
  const period = lacksYear ? saidAbove(plan, 'Period') : undefined;
  if (period) sources.date = { constant: period, origin: 'name' };

  settleFlow(plan);
  settleDate(plan);
  settleSides(plan);
  settleWeightUnit(plan);
  askForWhatIsMissing(plan);
  settleUnits(plan);
  dropOrphans(plan);

  const finallyUsed = usedColumns(plan);
  const isRead = (field: ImportField): boolean =>
    field in BY_FLOW
      ? flowsOf(plan).some((flow) => roleFor(plan, field as keyof typeof BY_FLOW, flow))
      : hasRole(plan, field);
  plan.doubtful = plan.doubtful.filter(({ column, field }) => !finallyUsed.has(column.index) && !isRead(field));
  return plan;
}

/** A column may serve one field for imports and another for exports, so its field goes by the flows that the table has. */
export function flowsSeen(plan: Plan): Flow[] {
  const seen = new Set(plan.sources.flow?.column?.values.flatMap((cell) => parseFlow(cell)?.flow ?? []));
  return seen.size > 0 ? [...seen] : flowsOf(plan);
}

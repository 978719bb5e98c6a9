import { message } from '../../../../contract/catalogue.ts';
import type { AmountField, Answer } from '../../../../contract/imports/index.ts';
import { answer, ask } from '../questions.ts';
import { resolveCountry } from '../values/countries.ts';
import { currencyOfCountry } from '../values/country-currencies.ts';
import { knownCurrency } from '../values/currencies.ts';
import { kilogramsIn } from '../values/units.ts';
import { namesShipments, usedColumns, type Amount, type AmountRole, type Plan } from './plan.ts';
import { agreed, statementsIn, withForeignScale, type Statement } from './statements.ts';
import { shareOf } from './value-kinds.ts';

/* Settles each amount's currency, scale and unit from what the file, its layout and the user say, or asks. */

const OTHER_DOLLARS = ['AUD', 'CAD', 'HKD', 'NZD', 'SGD', 'TWD', 'ARS', 'CLP', 'COP', 'MXN'];
const SCALES = [1, 1e3, 1e6];
const MAX_STATING_CELL = 60;

interface Placed {
  role: AmountRole;
  amount: Amount;
  amounts: Plan['slots'][number]['amounts'];
}

const placed = ({ slots }: Plan, roles: AmountRole[]): Placed[] =>
  slots.flatMap(({ amounts }) =>
    roles.flatMap((role) => (amounts[role] ? [{ role, amount: amounts[role], amounts }] : [])),
  );

/** What stands around the table, the nearest first. */
function tiersOf(plan: Plan): Statement[][] {
  const { table, measure, layout, sources } = plan;
  const used = usedColumns(plan);
  const isLoneUnit = !plan.slots.some(({ amounts }) => amounts.quantity) && !sources.weightUnit;
  const constantCells = table.columns
    .filter(({ index }) => !used.has(index) || (isLoneUnit && index === sources.unit?.column?.index))
    .filter(
      (column) =>
        column.values.length === 1 &&
        !column.words.tags.has('other') &&
        (shareOf(column, 'number') === 0 || column.words.tags.has('unit')),
    )
    .flatMap(({ values }) => values.filter((cell) => cell.length <= MAX_STATING_CELL));
  return [
    measure ? statementsIn(measure.name) : [],
    [...table.header.titles, table.sheet ?? ''].flatMap(statementsIn),
    // A shipment's cells name its own currency and goods, so only a scale counts there.
    constantCells.flatMap(statementsIn).filter(({ isSure, scale }) => scale !== 1 || (isSure && !namesShipments(plan))),
    table.notes.flatMap(statementsIn),
    table.about.flatMap(statementsIn),
    statementsIn(layout?.states ?? ''),
  ];
}

/** The nearest tier that speaks of it decides, unless it contradicts itself. */
function nearest(tiers: Statement[][], read: (statement: Statement) => unknown): Statement | undefined {
  const tier = tiers.find((statements) => statements.some((each) => each.isSure && read(each) !== undefined));
  return tier && agreed(tier, read);
}

/** The currency of the reporter, or of a country that the titles name. */
function localCurrency({ sources: { reporter }, table }: Plan): string | undefined {
  const [only, ...others] = reporter?.column?.values ?? [reporter?.constant];
  const words = reporter
    ? []
    : table.header.titles.flatMap((title) => title.match(/New Zealand|Hong Kong|\p{Lu}\p{Ll}{4,}/gu) ?? []);
  const named =
    others.length === 0 && only
      ? [only]
      : words.filter((word) => /^(Austral|Canad|Singap|Taiwan|New Z|Hong)/.test(word));
  return named.flatMap((name) => currencyOfCountry(resolveCountry(name, false, 4) ?? '', '2020-01') ?? [])[0];
}

/** The one currency whose sign stands in the column's cells. With several, each cell says its own. */
function currencyInCells({ column }: Amount): string | undefined {
  const signs = column.values.filter((cell) => /\d/.test(cell)).map((cell) => cell.replace(/[\d\s.,'’()+−-]/g, ''));
  const named = new Set(signs.map((sign) => knownCurrency(sign)));
  const known = [...named].filter((code) => code !== undefined);
  return known.length === 1 || !named.has(undefined) ? known[0] : undefined;
}

const scaleLabel = (scale: number): Parameters<typeof answer>[0] =>
  scale === 1
    ? 'answerWholeUnits'
    : scale === 1e3
      ? 'answerThousands'
      : scale === 1e6
        ? 'answerMillions'
        : 'answerTimes';

function askForCurrency(plan: Plan, { column, scale }: Amount, isScaled: boolean, isDollar: boolean): void {
  const isYen = column.values.some((cell) => /[¥￥]/.test(cell));
  const local = localCurrency(plan) ?? (/\p{Script=Han}/u.test(column.label) ? 'CNY' : 'EUR');
  const currencies = [
    ...new Set(
      isYen ? ['CNY', 'JPY'] : isDollar || column.words.tags.has('localMoney') ? [local, 'USD'] : ['USD', local],
    ),
  ];
  const scales = isScaled || isDollar || namesShipments(plan) ? [undefined] : SCALES;
  const answers = currencies.flatMap((currency, at) =>
    (at === 0 ? scales : [undefined]).map((factor = 1): Answer => {
      const options = {
        set: { currency },
        ...(factor > 1 && { scale: { [currency === 'USD' ? 'valueUsd' : 'value']: factor } }),
      };
      return answer(scaleLabel(factor * scale), { unit: currency, scale: factor * scale }, options, {
        on: 'money',
        factor,
        unit: currency,
      });
    }),
  );
  // Figures under a bare year may as well be weights.
  if (!isDollar && !isScaled && plan.slots[0]?.period !== undefined && !column.words.tags.has('cif')) {
    for (const factor of [1, 1000]) {
      const options = { map: { weightKg: column.name }, scale: { weightKg: factor } };
      answers.push(
        answer(factor > 1 ? 'answerTonnes' : 'answerKilograms', {}, options, { on: 'money', factor, unit: 'kg' }),
      );
    }
  }
  ask(
    plan,
    isDollar ? 'whichDollar' : 'noCurrency',
    {},
    { kind: 'missing', field: 'currency', column: column.name, answers },
  );
}

function settleCurrency(plan: Plan, tiers: Statement[][], isScaled: boolean): void {
  const { sources, slots } = plan;
  const stated = nearest(tiers, ({ currency }) => currency);
  const isOverruled = stated && !(stated.isBareDollar && sources.currency?.origin === 'remembered');
  if (isOverruled && ['remembered', 'layout'].includes(sources.currency?.origin ?? '')) delete sources.currency;
  const given = sources.currency?.constant;
  const local = localCurrency(plan) ?? '';
  let open: { amount: Amount; isDollar: boolean } | undefined;
  for (const { role, amount, amounts } of placed(plan, ['valueUsd', 'exportValueUsd', 'value', 'exportValue'])) {
    const { words } = amount.column;
    const isUsdRole = role.endsWith('Usd');
    const isMapped = isUsdRole && (amount.origin === 'option' || (amount.origin !== 'name' && !stated));
    const said = words.currency ? words : stated;
    const inHeader = words.isBareDollar ? undefined : words.currency;
    if (!isMapped && !inHeader && !isUsdRole && sources.currency?.column) continue;
    const isDollar = !isMapped && !inHeader && !given && said?.isBareDollar && (!stated || stated.isBareDollar);
    if (isDollar && (OTHER_DOLLARS.includes(local) || words.unknown > 0)) open ??= { amount, isDollar: true };
    amount.currency = isMapped
      ? 'USD'
      : (inHeader ?? given ?? stated?.currency ?? words.currency ?? currencyInCells(amount));
    // Beside a value in dollars, one in no currency adds nothing.
    if (!amount.currency && amounts.valueUsd?.currency === 'USD' && amount.origin === 'name')
      Reflect.deleteProperty(amounts, role);
    else if (!amount.currency) open ??= { amount, isDollar: false };
    else if (isUsdRole && amount.currency !== 'USD') {
      amounts[role === 'valueUsd' ? 'value' : 'exportValue'] ??= amount;
      Reflect.deleteProperty(amounts, role);
    }
  }
  if (open && slots.length > 0) askForCurrency(plan, open.amount, isScaled || open.amount.scale !== 1, open.isDollar);
}

/** Settling is the same for the three kinds of amount. */
interface Kind {
  on: 'money' | 'weight' | 'quantity';
  fields: AmountField[];
  all: Placed[];
}

function chosenScale({ options }: Plan, { fields, all }: Kind, role: AmountRole): number | undefined {
  const own = fields.length > 1 && !role.endsWith('Usd') ? fields.toReversed() : fields;
  // With one value only, `valueUsd` and `value` both mean it.
  const hasBoth = new Set(all.map((each) => each.role.endsWith('Usd'))).size > 1;
  return (hasBoth ? own.slice(0, 1) : own).map((field) => options.scale?.[field]).find((scale) => scale !== undefined);
}

/** Gives each amount its scale, and returns the statements that this explains. */
function applyScales(plan: Plan, kind: Kind, tiers: Statement[][], takesAny: boolean): Statement[] {
  const { layout, remembered, sources, warnings } = plan;
  const wanted = kind.on === 'weight' ? 'mass' : kind.on;
  const explained: Statement[] = [];
  for (const { role, amount } of kind.all) {
    const concerns = ({ of, currency, scale }: Statement): boolean =>
      (of === wanted || (of === 'mass' && kind.on === 'quantity' && takesAny) || (of === 'any' && takesAny)) &&
      (kind.on === 'money' ? scale !== 1 && (currency ?? amount.currency) === (amount.currency ?? currency) : true);
    const own = (amount.column.words = withForeignScale(amount.column.words));
    const perUnit = (unit?: string): number => (kind.on === 'weight' ? (kilogramsIn(unit ?? null) ?? 1) : 1);
    const hasUnit =
      kind.on !== 'money' && Boolean(amount.unit ?? (kind.on === 'weight' ? sources.weightUnit : sources.unit));
    const stated = nearest(tiers, (each) =>
      concerns(each) && (!hasUnit || each.of === 'any') ? `${each.scale} ${each.unit ?? ''}` : undefined,
    );
    amount.scale = own.scale * perUnit(amount.unit);
    const field = kind.fields[role.endsWith('Usd') ? 0 : kind.fields.length - 1] ?? 'quantity';
    const recalled = kind.fields.find((each) => remembered.scale?.[each] !== undefined);
    const chosen = chosenScale(plan, kind, role);
    if (stated && !sources.multiplier) {
      if (!hasUnit && kind.on !== 'money') amount.unit = stated.unit;
      amount.scale = (own.scale === 1 ? stated.scale : own.scale) * perUnit(amount.unit);
      const isNamed = warnings.some(({ params }) => params.line === stated.line);
      if (chosen === undefined && !isNamed && stated.line !== layout?.states && stated.line !== plan.measure?.name)
        warnings.push(message('unitStated', { column: amount.column.name, line: stated.line, words: stated.text }));
    } else if (recalled && chosen === undefined) {
      amount.scale = remembered.scale?.[recalled] ?? 1;
      plan.recalled.set(`scale ${recalled}`, String(amount.scale));
    } else if (amount.origin === 'layout') amount.scale = layout?.scales?.[field] ?? amount.scale;
    amount.isScaleGiven = chosen !== undefined || (!stated && recalled !== undefined);
    amount.scale = chosen ?? amount.scale;
    const isSame = (each: Statement): boolean => each.scale * perUnit(each.unit ?? amount.unit) === amount.scale;
    explained.push(...tiers.flat().filter((each) => concerns(each) && (amount.isScaleGiven === true || isSame(each))));
  }
  return explained;
}

function askForScale(
  plan: Plan,
  { on, all }: Kind,
  code: 'scaleUnapplied' | 'headerWordUnknown',
  line: string,
  scales: number[],
): void {
  const [first] = all;
  if (!first || plan.questions.some(({ kind, column }) => kind === 'scale' && column === first.amount.column.name))
    return;
  const { column, currency } = first.amount;
  const field =
    on === 'money' ? ((currency ?? 'USD') === 'USD' ? 'valueUsd' : 'value') : on === 'weight' ? 'weightKg' : 'quantity';
  const unit = on === 'weight' ? 'kg' : (currency ?? first.amount.unit ?? '');
  const answers = [...new Set(scales)].map((scale) =>
    answer(scaleLabel(scale), { unit, scale }, { scale: { [field]: scale } }, { on, factor: scale / (scales[0] ?? 1) }),
  );
  ask(plan, code, { line }, { kind: 'scale', field, column: column.name, answers });
}

function askForWeightUnit(plan: Plan, { all }: Kind): void {
  const isOpen = ({ amount: { unit, origin, isScaleGiven, column } }: Placed): boolean => {
    // A customs declaration gives its net and gross mass in kilograms.
    const isDeclared = namesShipments(plan) && (column.words.tags.has('net') || column.words.tags.has('gross'));
    const inCells = column.values.every((cell) => !/\d/.test(cell) || /\p{L}/u.test(cell));
    return !unit && origin === 'name' && !isScaleGiven && !isDeclared && !inCells;
  };
  const open = all.find(isOpen)?.amount;
  if (!open || plan.sources.weightUnit) return;
  const answers = [1, 1000].map((factor) =>
    answer(
      factor > 1 ? 'answerTonnes' : 'answerKilograms',
      {},
      { scale: { weightKg: factor * open.scale } },
      { on: 'weight', factor },
    ),
  );
  ask(plan, 'noWeightUnit', {}, { kind: 'scale', field: 'weightKg', column: open.column.name, answers });
}

export function settleUnits(plan: Plan): void {
  if (plan.layout?.verbatim) return;
  const tiers = tiersOf(plan);
  const isScaled = tiers.flat().some(({ of, scale }) => scale !== 1 && (of === 'money' || of === 'any'));
  settleCurrency(
    plan,
    tiers,
    isScaled || (plan.options.scale?.valueUsd ?? plan.options.scale?.value ?? plan.sources.multiplier) !== undefined,
  );
  const kinds: [Kind, Kind, Kind] = [
    {
      on: 'money',
      fields: ['valueUsd', 'value'],
      all: placed(plan, ['valueUsd', 'exportValueUsd', 'value', 'exportValue']),
    },
    { on: 'weight', fields: ['weightKg'], all: placed(plan, ['weightKg', 'grossWeight']) },
    { on: 'quantity', fields: ['quantity'], all: placed(plan, ['quantity']) },
  ];
  const [money, weight, quantity] = kinds;
  const present = kinds.filter(({ all }) => all.length > 0);
  // A scale that names no amount is applied only where there is one amount that it can mean.
  const takesAny = (kind: Kind): boolean => present.length === 1 && present[0] === kind;
  const unweighed = tiers.map((tier) =>
    tier.map((each) => (each.of === 'mass' && weight.all.length === 0 ? { ...each, of: 'quantity' as const } : each)),
  );
  const explained = kinds.flatMap((kind) => applyScales(plan, kind, unweighed, takesAny(kind)));
  askForWeightUnit(plan, weight);

  for (const statement of unweighed.slice(0, -1).flat()) {
    const { of, scale, unit, line } = statement;
    if (scale === 1 || explained.includes(statement)) continue;
    // A table of weights often shares its titles with one of values.
    for (const kind of of === 'any' ? present : [{ money, mass: weight, quantity }[of]]) {
      const amount = kind.all[0]?.amount;
      if (!amount || amount.isScaleGiven) continue;
      const applied = scale * (kind.on === 'weight' ? (kilogramsIn(unit ?? amount.unit ?? null) ?? 1) : 1);
      const isLikely = statement.isSure && amount.column.words.scale === 1 && kind === present[0];
      if (applied !== amount.scale)
        askForScale(plan, kind, 'scaleUnapplied', line, isLikely ? [applied, amount.scale] : [amount.scale, applied]);
    }
  }
  if (namesShipments(plan) || plan.layout) return;
  for (const kind of [money, weight]) {
    const vague = kind.all.find(
      ({ amount }) => amount.origin === 'name' && amount.column.words.unknown > 0 && amount.scale === 1,
    );
    if (vague && !vague.amount.isScaleGiven && (kind === weight || vague.amount.currency))
      askForScale(
        plan,
        { ...kind, all: [vague] },
        'headerWordUnknown',
        vague.amount.column.words.unknownWords.join(' '),
        SCALES,
      );
  }
}

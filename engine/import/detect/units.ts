import { message } from '../../../contract/catalogue.ts';
import type { AmountField } from '../../../contract/data/imports/index.ts';
import { answer, ask, scaleLabel, SCALES } from './questions.ts';
import { kilogramsIn } from '../values/units.ts';
import { settleCurrency } from './currency.ts';
import { namesShipments, placed, type AmountRole, type Placed, type Plan } from './plan.ts';
import { withForeignScale, type Statement } from './statements.ts';
import { nearest, tiersOf } from './surroundings.ts';

/* Settles each amount's currency, scale and unit from what the file, its layout and the user say, or asks. */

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
      (plan.recalled.scale ??= {})[recalled] = amount.scale;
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

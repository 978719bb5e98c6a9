import type { FieldOrigin } from '../../../contract/data/imports/index.ts';
import type { Flow } from '../../../contract/trade/fields.ts';
import { kilogramsIn } from '../values/units.ts';
import { doubt } from './dimensions.ts';
import type { Words } from './header-words.ts';
import type { Amount, AmountRole, Plan, Slot } from './plan.ts';
import { AMOUNT_RULES, namesAnAmount, scoreOf } from './rules.ts';
import type { Column } from './table.ts';
import { mayBe, sameCells } from './value-kinds.ts';

interface Candidate {
  role: AmountRole | 'money';
  column: Column;
  score: number;
}

const NAMED_BY = [
  ['value', 'valueUsd'],
  ['weight', 'weightKg'],
  ['quantity', 'quantity'],
] as const;
const isWeight = (role: AmountRole): boolean => role === 'weightKg' || role === 'grossWeight';

/** Reads a column as this role, with the scale, currency and unit of its header. */
export function amountFrom(column: Column, role: AmountRole, origin: FieldOrigin): Amount {
  const { scale, unit, currency, tags } = column.words;
  if (isWeight(role)) return { column, origin, unit, scale: scale * (kilogramsIn(unit ?? null) ?? 1) };
  if (role === 'quantity' || role === 'secondQuantity') return { column, origin, unit, scale };
  return { column, origin, scale, currency, basis: tags.has('cif') ? 'CIF' : tags.has('fob') ? 'FOB' : undefined };
}

export function flowIn({ tags }: Words): Flow | undefined {
  return tags.has('import') === tags.has('export') ? undefined : tags.has('import') ? 'import' : 'export';
}

/** Under "Unit", a cell such as "1000 USD" is no figure. */
export const holdsAmounts = (column: Column): boolean =>
  namesAnAmount(column.words) &&
  mayBe(column, 'number') &&
  !(column.words.tags.has('unit') && column.values.every((cell) => /\p{L}|\$/u.test(cell)));

/** Whether figures of this description may serve the role. */
export function mayMeasure(words: Words, role: AmountRole): boolean {
  const rule = AMOUNT_RULES.find((each) => scoreOf(each, words) !== undefined);
  if (!rule) return !words.tags.has('other');
  return (rule.role === 'money') === /^(export)?value/i.test(role);
}

/** Two words that agree outweigh one that we do not know. */
function isEmphatic({ tags, unknown }: Words): boolean {
  const money = ['value', 'cif', 'fob', 'inCurrency'] as const;
  const weight = ['weight', 'net', 'gross', 'inMass'] as const;
  return unknown === 1 && [money, weight].some((all) => all.filter((tag) => tags.has(tag)).length > 1);
}

function candidateOf(plan: Plan, column: Column): Candidate[] {
  for (const rule of AMOUNT_RULES) {
    const score = scoreOf(rule, column.words);
    if (score === undefined || !mayBe(column, 'number')) continue;
    const role = rule.role as Candidate['role'];
    if (column.words.unknown === 0 || isEmphatic(column.words)) {
      return [{ role, column, score: score + (column.words.unit ? 2 : 0) + (column.words.tags.has('total') ? 1 : 0) }];
    }
    doubt(plan, column, role === 'money' ? 'valueUsd' : role);
    return [];
  }
  // Its words fit no rule together, as in "Weight (days)".
  const { tags } = column.words;
  const named = NAMED_BY.find(([tag]) => tags.has(tag));
  if (named && !tags.has('other') && !tags.has('unit') && mayBe(column, 'number')) doubt(plan, column, named[1]);
  return [];
}

/** The best of them. Two that are equally good and disagree are left to the user. */
function best(plan: Plan, role: AmountRole, candidates: Candidate[]): Column | undefined {
  const top = Math.max(...candidates.map(({ score }) => score));
  const [first, ...rivals] = candidates.filter(({ score }) => score === top).map(({ column }) => column);
  if (!first || rivals.every((rival) => sameCells(rival, first))) return first;
  for (const column of [first, ...rivals]) doubt(plan, column, role);
  return undefined;
}

/** The publisher's main value, else CIF for imports and FOB for exports. */
function forFlow(candidates: Candidate[], flow: Flow): Candidate[] {
  const [wanted, other] = flow === 'import' ? (['cif', 'fob'] as const) : (['fob', 'cif'] as const);
  return candidates.map((candidate) => {
    const { tags } = candidate.column.words;
    const bonus = tags.has('main') ? 60 : tags.has(wanted) ? 40 : tags.has(other) ? -2 : 0;
    return { ...candidate, score: candidate.score + bonus };
  });
}

function chooseMoney(plan: Plan, slot: Slot, candidates: Candidate[], flows: Flow[]): void {
  const { amounts } = slot;
  const currency = plan.sources.currency;
  const inUsd = candidates.filter(({ column }) => column.words.currency === 'USD');
  const named = candidates.filter(({ column }) => column.words.currency && column.words.currency !== 'USD');
  const bare = candidates.filter(({ column }) => !column.words.currency);
  const bareIsLocal = currency !== undefined && currency.constant !== 'USD';
  const groups = {
    valueUsd: inUsd.length > 0 || bareIsLocal || named.length > 0 || amounts.value ? inUsd : bare,
    value: named.length > 0 || !bareIsLocal ? named : bare,
  };
  for (const [role, exportRole] of [
    ['valueUsd', 'exportValueUsd'],
    ['value', 'exportValue'],
  ] as const) {
    if (amounts[role] || plan.unread.has(role)) continue;
    const [main, forExports] = flows.map((flow) => best(plan, role, forFlow(groups[role], flow)));
    if (main) amounts[role] = amountFrom(main, role, 'name');
    if (main && forExports && forExports !== main) amounts[exportRole] = amountFrom(forExports, role, 'name');
  }
}

/** Fills the slot's open amounts from these columns. `flows` are those that its rows may have. */
export function chooseAmounts(plan: Plan, slot: Slot, columns: Column[], flows: Flow[]): void {
  const candidates = columns.flatMap((column) => candidateOf(plan, column));
  chooseMoney(
    plan,
    slot,
    candidates.filter(({ role }) => role === 'money'),
    slot.flow ? [slot.flow] : flows,
  );
  for (const role of ['weightKg', 'grossWeight', 'quantity', 'secondQuantity'] as const) {
    if (slot.amounts[role] || plan.unread.has(role === 'grossWeight' ? 'weightKg' : role)) continue;
    const column = best(
      plan,
      role,
      candidates.filter((candidate) => candidate.role === role),
    );
    if (column) slot.amounts[role] = amountFrom(column, role, 'name');
  }
  // A second quantity serves only to give a weight.
  if (slot.amounts.weightKg || !slot.amounts.quantity) delete slot.amounts.secondQuantity;
}

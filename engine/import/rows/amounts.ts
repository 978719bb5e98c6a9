import { VALUE_BASES } from '../../../contract/trade/fields.ts';
import { textLiteral } from '../../duckdb/index.ts';
import type { InputColumn } from '../../store/index.ts';
import { readHeader } from '../detect/header-words.ts';
import { AMOUNT_ROLES, amountOf, type AmountRole, type Plan, type Slot } from '../detect/plan.ts';
import { withForeignScale } from '../detect/statements.ts';
import { codeIn } from '../layouts/index.ts';
import { answer, ask, isAsked } from '../detect/questions.ts';
import { parseCurrency } from '../values/currencies.ts';
import { scaledSql } from '../values/numbers.ts';
import { KILOGRAMS, parseUnit, scaledMass } from '../values/units.ts';
import { labelSql, numberSql, partsSql, surveyNumbers, YEN_OR_YUAN, type Spelling } from './numbers.ts';
import type { TableReader } from './table-reader.ts';

/** ISO 4217's code for no currency. */
const UNKNOWN_CURRENCY = 'XXX';

export interface AmountsSql {
  /** Columns to add to the query, in layers that each may use the ones before. The first may use `the_flow`. */
  layers: string[][];
  fields: Partial<Record<InputColumn, string>>;
}

type Words = Record<'unit' | 'secondUnit' | 'weightUnit' | 'currency' | 'basis' | 'multiplier', string>;

const MONEY_ROLES: AmountRole[] = ['valueUsd', 'exportValueUsd', 'value', 'exportValue'];

/** "Millions" and "1000", or the power of ten that statistical offices write under `UNIT_MULT`. */
function parseMultiplier(cell: string, header = ''): string {
  const isPower = /^\d$/.test(cell) && /unit.?mult|power/i.test(header);
  return String(isPower ? 10 ** Number(cell) : /^10+$/.test(cell) ? cell : withForeignScale(readHeader(cell)).scale);
}

/** Also reads a mass with a scale: "million tonnes", "000 kg". */
function parseUnitCell(cell: string): string | null {
  const { unit, scale, unknown, tags } = readHeader(cell);
  const isScaledMass = scale !== 1 && unknown === 0 && !tags.has('inCurrency') && !tags.has('other');
  return (isScaledMass ? scaledMass(unit, scale) : undefined) ?? parseUnit(cell);
}

const literalOrNull = (text: string | undefined): string => (text ? textLiteral(text) : 'NULL::VARCHAR');
const kilogramsSql = (unit: string): string =>
  `CASE ${unit} ${Object.entries(KILOGRAMS)
    .map(([name, factor]) => `WHEN '${name}' THEN ${factor ?? 1}::DOUBLE`)
    .join(' ')} END`;
const timesSql = (amount: string, factor: string): string =>
  `CASE WHEN ${factor} = 1 THEN ${amount} WHEN ${factor} IS NOT NULL THEN ${scaledSql(amount, factor)} END`;

/** Where a publisher's main value stands beside its CIF and FOB values, the one that it equals names its basis. */
function basisByEquality({ table }: Plan, { amounts }: Slot): string {
  const main = amounts.valueUsd?.column;
  const cases = table.columns.flatMap(({ index, words: { tags } }) =>
    main && index !== main.index && tags.has('cif') !== tags.has('fob')
      ? [
          `WHEN c${index} = c${main.index} AND the_flow = '${tags.has('cif') ? 'import' : 'export'}' THEN '${tags.has('cif') ? 'CIF' : 'FOB'}'`,
        ]
      : [],
  );
  return cases.length > 0 ? `CASE ${cases.join(' ')} END` : 'NULL::VARCHAR';
}

function slotSql(plan: Plan, slot: Slot, spellings: Map<AmountRole, Spelling>, words: Words): AmountsSql {
  const { amounts } = slot;
  const [parts, numbers]: [string[], string[]] = [
    Object.entries(words).map(([name, sql]) => `${sql} AS the_${name}`),
    [],
  ];
  for (const role of AMOUNT_ROLES) {
    const [amount, spelling] = [amounts[role], spellings.get(role)];
    if (!amount || !spelling) {
      numbers.push(`NULL::DECIMAL(38, 6) AS n_${role}`, `NULL::VARCHAR AS l_${role}`);
      continue;
    }
    const cell = `c${amount.column.index}`;
    if (spelling.dressed > 0) parts.push(`${partsSql(cell)} AS p_${role}`);
    numbers.push(
      `${numberSql(cell, `p_${role}`, spelling)} AS n_${role}`,
      `${labelSql(`p_${role}`, spelling)} AS l_${role}`,
    );
  }

  const scaled = (role: AmountRole): string => {
    const scale = amounts[role]?.scale ?? 1;
    // A row's multiplier is its money's, or else that of the amount it has.
    const isMultiplied = MONEY_ROLES.includes(role) || !MONEY_ROLES.some((money) => amounts[money]);
    if (plan.sources.multiplier && amounts[role] && scale === 1 && isMultiplied)
      return timesSql(`n_${role}`, 'coalesce(the_multiplier::DOUBLE, 1)');
    return scale === 1 ? `n_${role}` : scaledSql(`n_${role}`, `${scale}::DOUBLE`);
  };
  const byFlow = (role: 'valueUsd' | 'value', sql: (role: AmountRole) => string): string => {
    const forExports = role === 'value' ? 'exportValue' : 'exportValueUsd';
    return amounts[forExports]
      ? `CASE WHEN the_flow = 'export' THEN ${sql(forExports)} ELSE ${sql(role)} END`
      : sql(role);
  };
  // Planning a query costs by its length.
  const ifRead = (role: AmountRole, sql: string): string => (amounts[role] ? sql : `n_${role}`);
  const weight = (role: AmountRole): string => {
    const cases = [
      ...(spellings.get(role)?.labels.size
        ? [`WHEN l_${role} IS NOT NULL THEN ${timesSql(`n_${role}`, kilogramsSql(`l_${role}`))}`]
        : []),
      ...(plan.sources.weightUnit
        ? [`WHEN the_weightUnit IS NOT NULL THEN ${timesSql(scaled(role), kilogramsSql('the_weightUnit'))}`]
        : []),
    ];
    return cases.length > 0 ? `CASE ${cases.join(' ')} ELSE ${scaled(role)} END` : scaled(role);
  };
  const unit = (role: AmountRole, stated: string): string =>
    `coalesce(l_${role}, ${stated}, ${literalOrNull(amounts[role]?.unit)})`;
  const inHeader = (role: AmountRole): string | undefined =>
    amounts[role]?.column.words.currency && amounts[role].currency;
  const currency = (role: AmountRole): string =>
    `coalesce(the_currency, ${literalOrNull(inHeader(role))}, nullif(l_${role}, '${YEN_OR_YUAN}'), ${literalOrNull(amounts[role]?.currency)})`;
  const basis = (role: AmountRole): string => literalOrNull(amounts[role]?.basis);
  const measured = [
    `${byFlow('valueUsd', scaled)} AS m_usd`,
    `coalesce(${byFlow('valueUsd', (role) => `l_${role}`)}, 'USD') AS m_usd_sign`,
    `${byFlow('value', scaled)} AS m_local`,
    `${byFlow('value', currency)} AS m_currency`,
    `${ifRead('weightKg', weight('weightKg'))} AS m_net`,
    `${ifRead('grossWeight', weight('grossWeight'))} AS m_gross`,
    `${scaled('quantity')} AS m_quantity`,
    `${unit('quantity', 'the_unit')} AS m_unit`,
    `${ifRead('quantity', kilogramsSql(unit('quantity', 'the_unit')))} AS m_unit_kg`,
    `${scaled('secondQuantity')} AS m_second`,
    `${ifRead('secondQuantity', kilogramsSql(unit('secondQuantity', 'the_secondUnit')))} AS m_second_unit_kg`,
  ];
  const isVerbatim = plan.layout?.verbatim === true;
  const converted = [
    `${ifRead('quantity', timesSql('m_quantity', 'm_unit_kg'))} AS m_quantity_kg`,
    `${ifRead('secondQuantity', timesSql('m_second', 'm_second_unit_kg'))} AS m_second_kg`,
    `coalesce(m_currency = 'USD' AND ${!isVerbatim}, false) AS m_local_is_usd`,
  ];
  const weights = isVerbatim && amounts.weightKg ? ['m_net'] : ['m_net', 'm_gross', 'm_quantity_kg', 'm_second_kg'];
  return {
    layers: [parts, numbers, measured, converted],
    fields: {
      quantity: 'm_quantity',
      unit: 'CASE WHEN m_quantity IS NOT NULL THEN m_unit END',
      // Publishers write 0 for a weight that they lack.
      weight_kg: `coalesce(${[...weights.map((each) => `nullif(${each}, 0)`), ...weights.slice(0, 3)].join(', ')})`,
      value_usd: `coalesce(CASE WHEN m_usd_sign = 'USD' THEN m_usd END, CASE WHEN m_local_is_usd THEN m_local END)`,
      value: `coalesce(CASE WHEN NOT m_local_is_usd THEN m_local END, CASE WHEN m_usd_sign <> 'USD' THEN m_usd END)`,
      currency: `CASE WHEN m_local IS NOT NULL AND NOT m_local_is_usd THEN coalesce(m_currency, '${UNKNOWN_CURRENCY}')
        WHEN m_usd IS NOT NULL THEN nullif(m_usd_sign, 'USD') END`,
      value_basis: `coalesce(the_basis, CASE WHEN m_usd IS NOT NULL THEN ${byFlow('valueUsd', basis)}
        WHEN m_local IS NOT NULL THEN ${byFlow('value', basis)} END, ${basisByEquality(plan, slot)})`,
    },
  };
}

function askForYenOrYuan(plan: Plan, spellings: Map<AmountRole, Spelling>): void {
  for (const [role, { labels }] of spellings) {
    const column = amountOf(plan, role)?.column;
    const isSettled = role === 'value' && (plan.sources.currency ?? column?.words.currency);
    if (!column || isSettled || ![...labels.values()].includes(YEN_OR_YUAN)) continue;
    if (isAsked(plan, 'noCurrency')) continue;
    const answers = ['CNY', 'JPY'].map((currency) =>
      answer('answerWholeUnits', { unit: currency }, { set: { currency } }, { on: 'money', factor: 1, unit: currency }),
    );
    ask(plan, 'noCurrency', {}, { kind: 'missing', field: 'currency', column: column.name, answers });
  }
}

export async function readAmounts(reader: TableReader): Promise<(slot: Slot) => AmountsSql> {
  const { plan } = reader;
  const { sources } = plan;
  const spellings = await surveyNumbers(reader);
  askForYenOrYuan(plan, spellings);
  const words: Words = {
    unit: await reader.translate(sources.unit, (cell) => parseUnitCell(codeIn(plan.layout, 'unit', cell) ?? cell)),
    secondUnit: await reader.translate(sources.secondUnit, parseUnitCell),
    weightUnit: await reader.translate(sources.weightUnit, parseUnitCell),
    currency: await reader.translate(sources.currency, parseCurrency),
    multiplier: await reader.translate(sources.multiplier, (cell) =>
      parseMultiplier(cell, sources.multiplier?.column?.label),
    ),
    basis: await reader.translate(sources.valueBasis, (cell) =>
      VALUE_BASES.find((basis) => cell.toUpperCase().includes(basis)),
    ),
  };
  return (slot) => slotSql(plan, slot, spellings, words);
}

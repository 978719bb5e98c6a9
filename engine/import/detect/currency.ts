import type { Answer } from '../../../contract/data/imports/index.ts';
import { answer, ask, scaleLabel, SCALES } from './questions.ts';
import { resolveCountry } from '../values/countries.ts';
import { currencyOfCountry } from '../values/country-currencies.ts';
import { knownCurrency } from '../values/currencies.ts';
import { namesShipments, placed, type Amount, type Plan } from './plan.ts';
import type { Statement } from './statements.ts';
import { nearest } from './surroundings.ts';

const OTHER_DOLLARS = ['AUD', 'CAD', 'HKD', 'NZD', 'SGD', 'TWD', 'ARS', 'CLP', 'COP', 'MXN'];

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

export function settleCurrency(plan: Plan, tiers: Statement[][], isScaled: boolean): void {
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

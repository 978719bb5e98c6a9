/** Powers of currencies and measures: a price is `{ USD: 1, kg: -1 }`. A plain number has none, and goes with any. */
export type Unit = Readonly<Record<string, number>>;

/** Those of `value` and `quantity`, which differ from record to record. Each is named after the field that says it. */
export const OWN_UNITS = ['currency', 'unit'] as const;

export const isPlain = (unit: Unit): boolean => Object.keys(unit).length === 0;

export function multiplied(left: Unit, right: Unit, power: 1 | -1): Unit {
  const powers = [...new Set([...Object.keys(left), ...Object.keys(right)])].map(
    (name) => [name, (left[name] ?? 0) + power * (right[name] ?? 0)] as const,
  );
  return Object.fromEntries(powers.filter(([, own]) => own !== 0));
}

export const withoutUnitOfQuantity = ({ unit, ...others }: Unit): Unit => others;

/** `USD/kg`. */
export function unitText(unit: Unit): string {
  const side = (sign: number): string[] =>
    Object.entries(unit).flatMap(([name, power]) =>
      Math.sign(power) === sign ? name + (Math.abs(power) > 1 ? `^${Math.abs(power)}` : '') : [],
    );
  return isPlain(unit) ? '' : [side(1).join('·') || '1', ...side(-1)].join('/');
}

/** The currency of an amount, or of a price, and how many of it one stands for: "1000 EUR". */
export function moneyIn(unit: Unit): { name: string; currency: string; scale: number } | undefined {
  for (const [name, power] of Object.entries(unit)) {
    const [, scale = '1', currency] = /^(?:(\d+) )?([A-Z]{3}|currency)$/.exec(name) ?? [];
    if (currency && power === 1) return { name, currency, scale: Number(scale) };
  }
  return undefined;
}

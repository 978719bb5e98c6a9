import { untyped } from '../read/spool.ts';
import { dictionary, isBlank } from './text.ts';

export const UNIT_SPELLINGS = {
  kg: `kg, kgs, kgm, kilo, kilos, kilogram, kilograms, kilogramme, kilogrammes, kilogramo, kilogramos, kilogramo neto, kilogramo bruto,
    quilograma, quilogramas, quilograma liquido, kilogramm, weight in kilograms, 千克, 公斤, кг, килограмм, килограммы, 킬로그램, キログラム`,
  t: `t, mt, mts, tne, tn, ton, tons, tonne, tonnes, metric ton, metric tons, metric tonne, metric tonnes, tm, tonelada, toneladas,
    tonelada metrica, toneladas metricas, tonelada metrica liquida, tonnen, 吨, 公吨, т, тонн, тонна, тонны, tấn, 톤, トン, 公噸`,
  g: 'g, gm, gms, grm, gram, grams, gramme, grammes, gramo, gramos, grama, gramas, gramm, 克, г, грамм',
  lb: 'lb, lbs, lbr, pound, pounds, libra, libras, 磅',
  'short ton': 'short ton, short tons',
  'long ton': 'long ton, long tons',
  kt: 'kt, kilotonne, kilotonnes, thousand tonnes, thousand tons, 1000 t, 1000 tonnes, 1000 tons, 1000 mt, 千吨, тыс т, тыс тонн',
  万吨: '万吨',
  '100 kg': '100 kg, qtl, quintal, quintals, quintaux, in dt, dezitonne, dezitonnen',
  pcs: `pcs, pc, pce, piece, pieces, u, un, und, unid, unit, units, unt, no, nos, nmb, number, number of items, items, ea, each,
    unidad, unidades, unidade, pieza, piezas, peça, peças, unité, unités, stück, stk, adet, шт, штук, штука, cái, chiếc, buah, 个, 件, 台, 只, 辆`,
  l: 'l, lt, ltr, ltrs, liter, liters, litre, litres, litro, litros, volume in litres, 升, л, литр, lít',
  m: 'm, mtr, mtrs, meter, meters, metre, metres, metro, metros, mét, 米, м, метр',
  m2: 'm2, sqm, mtk, square meter, square meters, square metre, square metres, metro cuadrado, metro quadrado, 平方米, м2',
  m3: 'm3, cbm, mtq, cubic meter, cubic meters, cubic metre, cubic metres, metro cubico, metros cubicos, mètre cube, kubikmeter, 立方米, м3',
  pair: 'pair, pairs, prs, 2u, par, pares, paire, paar, çift, пар, пара, đôi, pasang, 双',
  set: 'set, sets, juego, juegos, takım, компл, bộ, 套',
  dozen: 'doz, dozen, dozens, docena, docenas, 打',
  bbl: 'bbl, barrel, barrels, barril, barriles, 桶',
};
type KnownUnit = keyof typeof UNIT_SPELLINGS;

/** Masses that are named only by a scale and a unit. */
const SCALED_MASSES = { 'million t': 1e9, '1000 lb': 453.59237, 'million lb': 453_592.37 };

export const KILOGRAMS: Partial<Record<string, number>> = {
  kg: 1,
  t: 1000,
  g: 0.001,
  lb: 0.45359237,
  'short ton': 907.18474,
  'long ton': 1016.0469088,
  kt: 1e6,
  万吨: 1e7,
  '100 kg': 100,
  ...SCALED_MASSES,
} satisfies Partial<Record<KnownUnit, number>>;

export const knownUnit = dictionary(UNIT_SPELLINGS);

/** One name for each known unit. Any other keeps its spelling. */
export function parseUnit(cell: string): string | null {
  const text = untyped(cell)
    .replace(/^value for:/i, '')
    .trim();
  if (isBlank(text) || /^no (quantity|units? collected)$/i.test(text)) return null;
  return knownUnit(text) ?? text;
}

export const kilogramsIn = (unit: string | null): number | null =>
  unit !== null && Object.hasOwn(KILOGRAMS, unit) ? (KILOGRAMS[unit] ?? null) : null;

/** The name of the mass that is `scale` times this unit, as a tonne is 1000 kg. */
export function scaledMass(unit: string | undefined, scale: number): string | undefined {
  const kilograms = (kilogramsIn(unit ?? null) ?? NaN) * scale;
  return Object.entries(KILOGRAMS).find(([, factor = NaN]) => Math.abs(factor / kilograms - 1) < 1e-9)?.[0];
}

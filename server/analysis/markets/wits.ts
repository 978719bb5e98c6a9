import { z } from 'zod';
import type { Tariff } from '../../../contract/analysis/markets/index.ts';
import { AppError } from '../../../contract/catalogue.ts';
import { COUNTRY_GROUPS } from '../../../contract/trade/country-groups.ts';
import { isoCodes } from '../../../engine/runtime/iso-countries.ts';
import type { Asking, Requester } from '../../providers/sources/index.ts';

const YEARS_TRIED = 6;
const EU = '918';
/** Its place in a series' key, although the answer lists it as the fourth dimension. */
const PRODUCT_IN_KEY = 2;

const listed = z.array(z.object({ id: z.string(), values: z.array(z.object({ id: z.string() })) }));
const answerSchema = z.object({
  dataSets: z.tuple([
    z.object({
      series: z.record(z.string(), z.object({ observations: z.object({ 0: z.array(z.number().nullable()) }) })),
    }),
  ]),
  structure: z.object({ dimensions: z.object({ series: listed }), attributes: z.object({ observation: listed }) }),
});

/** The members of the European Union have one tariff, under its own code. */
export const witsCodeOf = (country: string): string | undefined =>
  COUNTRY_GROUPS.EU.includes(country) ? EU : isoCodes.alpha2ToNumeric(country);

/** The tariff on the subheadings under these codes, unless the answer has none. */
export function readTariff(text: string, codes: string[], year: number): Tariff | undefined {
  const { dataSets, structure } = answerSchema.parse(JSON.parse(text));
  const products = structure.dimensions.series.find(({ id }) => id === 'PRODUCTCODE')?.values;
  const attributes = structure.attributes.observation;
  const lines = Object.entries(dataSets[0].series).flatMap(([key, { observations }]) => {
    const product = z.string().parse(products?.[Number(key.split(':')[PRODUCT_IN_KEY])]?.id);
    if (!codes.some((code) => product.startsWith(code))) return [];
    const [average = null, ...places] = observations[0];
    const figure = (name: string): number => {
      const at = attributes.findIndex(({ id }) => id === name);
      return parseFloat(attributes[at]?.values[places[at] ?? -1]?.id ?? '');
    };
    const unrated = figure('NBR_NA_LINES');
    // A subheading with no rate in percent is given as 0.
    const isRated = average !== null && !(unrated >= figure('TOTALNOOFLINES'));
    return { rates: isRated ? { average, min: figure('MIN_RATE'), max: figure('MAX_RATE') } : undefined, unrated };
  });
  if (lines.length === 0) return undefined;
  const rated = lines.flatMap(({ rates }) => rates ?? []);
  const bounds = rated.flatMap(({ average, min, max }) => [average, min, max]).filter(Number.isFinite);
  const isRated = rated.length > 0;
  return {
    year,
    average: isRated ? rated.reduce((sum, { average }) => sum + average, 0) / rated.length : null,
    min: isRated ? Math.min(...bounds) : null,
    max: isRated ? Math.max(...bounds) : null,
    isPartial: lines.some(({ rates, unrated }) => !rates || unrated > 0),
  };
}

/** The latest most-favoured-nation tariff on these codes, or null if none of the last years has one. */
export async function askTariff(
  wits: Requester,
  { reporter, codes, thisYear }: { reporter: string; codes: string[]; thisYear: number },
  asking: Asking,
): Promise<Tariff | null> {
  // WITS knows only subheadings.
  const product = codes.every(({ length }) => length === 6) ? codes.join(';') : 'all';
  for (let year = thisYear - 1; year >= thisYear - YEARS_TRIED; year--) {
    const path = `/API/V1/SDMX/V21/datasource/TRN/reporter/${reporter}/partner/000/product/${product}/year/${year}/datatype/reported`;
    const { status, text } = await wits.ask({ path, query: { format: 'JSON' }, accepts: [404] }, asking);
    if (status === 404) continue;
    try {
      const tariff = readTariff(text, codes, year);
      if (tariff) return tariff;
    } catch {
      throw new AppError('tariffsUnreadable');
    }
  }
  return null;
}

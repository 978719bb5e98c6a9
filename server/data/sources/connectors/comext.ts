import { z } from 'zod';
import { AppError } from '../../../../contract/catalogue.ts';
import { monthSchema } from '../../../../contract/trade/query.ts';
import type { SourceAnswer } from '../../../providers/sources/index.ts';
import { optional, spanOf, unexpected, valuesOf, type Connector, type Line } from './connector.ts';
import { csvOf, decimalText } from './csv.ts';

const FLOWS: Record<string, string> = { 1: 'import', 2: 'export' };
const WEIGHT = 'QUANTITY_IN_100KG';
const INDICATORS = ['VALUE_IN_EUROS', WEIGHT];
/** About an hour. */
const MAX_POLLS = 250;

const rowSchema = z.object({
  freq: z.string(),
  reporter: z.string(),
  partner: z.string(),
  product: z.string(),
  flow: z.string(),
  indicators: z.string(),
  TIME_PERIOD: monthSchema,
  OBS_VALUE: z.union([z.enum(['', ':']).transform(() => null), decimalText]),
});

type Figure = z.output<typeof rowSchema>;

/** So that its quantities add up with those of other sources. */
const inKilograms = (row: Figure): Figure =>
  row.indicators === WEIGHT && row.OBS_VALUE !== null
    ? { ...row, indicators: 'QUANTITY_IN_KG', OBS_VALUE: Number((row.OBS_VALUE * 100).toPrecision(15)) }
    : row;

const isXml = ({ type, text }: SourceAnswer): boolean => type.includes('xml') || text.trimStart().startsWith('<');
const hasNoResults = (answer: SourceAnswer): boolean => isXml(answer) && answer.text.includes('NO_RESULTS');

/** The text of the innermost element of that name, whatever its namespace. */
const elementOf = (name: string, xml: string): string | undefined =>
  new RegExp(`<(?:\\w+:)?${name}>\\s*([\\w-]+)\\s*</`).exec(xml)?.[1];

async function fromQueue(line: Line, queued: SourceAnswer): Promise<SourceAnswer> {
  const id = queued.text.includes('queued>') ? elementOf('id', queued.text) : undefined;
  if (!id) throw unexpected(line, 'no CSV');
  let status = 'SUBMITTED';
  for (let turn = 0; turn < MAX_POLLS && ['SUBMITTED', 'PROCESSING'].includes(status); turn++) {
    await line.wait(turn);
    const answer = await line.ask({ path: `/1.0/async/status/${id}`, accepts: [404] });
    if (hasNoResults(answer)) return answer;
    status = elementOf('status', answer.text) ?? 'ERROR';
  }
  if (status !== 'AVAILABLE') throw new AppError('sourceQueueFailed', { source: line.name, status });
  return line.ask({ path: `/1.0/async/data/${id}`, accepts: [400, 404, 413] });
}

/** `positions` are the reporters, partners, products, flows and indicators. An empty one takes all. */
async function table(line: Line, positions: string[][], periods: string[]): Promise<Figure[] | undefined> {
  const { from, to } = spanOf(periods);
  const first = await line.ask({
    path: `/sdmx/2.1/data/DS-045409/M.${positions.map((codes) => codes.join('+')).join('.')}`,
    query: { format: 'SDMX-CSV', startPeriod: from, endPeriod: to },
    accepts: [404, 413],
  });
  const answer = first.status === 200 && isXml(first) && !hasNoResults(first) ? await fromQueue(line, first) : first;
  if (answer.status === 413) return undefined;
  if (hasNoResults(answer)) return [];
  if (answer.status >= 400)
    throw new AppError('sourceRefused', { source: line.name, status: answer.status, detail: '' });
  return csvOf(line, rowSchema, answer.text);
}

export const comext: Connector = {
  layout: 'Eurostat Comext',
  isDetailed: false,
  // With about 280 partners and two indicators, this stays under the 500,000 cells at which answers are queued.
  limits: () => ({ reporter: 3, flow: 2, period: 36, hs: 4 }),
  namesEachRow: true,
  needsLicence: ({ reporter, hs }) => reporter === 'AT' && hs.length === 8,

  /** No list says what is published, but every published month has a total. */
  async availability(line, reporters, periods) {
    const totals = await optional(table(line, [reporters, ['WORLD'], ['TOTAL'], ['1'], ['VALUE_IN_EUROS']], periods));
    const found = (totals ?? []).filter(({ product, OBS_VALUE }) => product === 'TOTAL' && OBS_VALUE);
    const months = Map.groupBy(found, ({ reporter }) => reporter);
    return { has: (reporter, period) => months.get(reporter)?.some(({ TIME_PERIOD }) => TIME_PERIOD === period) };
  },

  async read(line, parts) {
    const flows = valuesOf(parts, 'flow').map((flow) => (flow === 'import' ? '1' : '2'));
    const positions = [valuesOf(parts, 'reporter'), [], valuesOf(parts, 'hs'), flows.sort(), INDICATORS];
    return (await table(line, positions, valuesOf(parts, 'period')))
      ?.filter(({ OBS_VALUE, indicators }) => OBS_VALUE !== null && INDICATORS.includes(indicators))
      .map((cells) => ({
        reporter: cells.reporter,
        flow: FLOWS[cells.flow] ?? '',
        period: cells.TIME_PERIOD,
        hs: cells.product,
        // Groups of partners overlap each other and their members.
        cells: /^(?!EU|EA)[A-Z]{2}$/.test(cells.partner) ? inKilograms(cells) : undefined,
      }));
  },
};

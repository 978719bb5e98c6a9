import { hash } from 'node:crypto';
import { json, listOf, typed, type Service, type Setting } from './service.ts';

const PATH =
  /^\/API\/V1\/SDMX\/V21\/datasource\/TRN\/reporter\/(\d{3})\/partner\/000\/product\/([\d;]+|all)\/year\/(\d{4})\/datatype\/reported$/;
const RATES = ['0', '2', '5', '7.5', '10', '15', '25'];
/** Tariffs are published years late. */
const YEARS_BEHIND = 2;
const CODES = Array.from({ length: 9700 }, (_, at) => `${String(at + 100).padStart(4, '0')}10`);

const listed = (id: string, values: string[]) => ({ id, values: values.map((value) => ({ id: value })) });

/** The product is the third part of a series' key, as in the real answers, though it is the fourth dimension. */
function madeUp(reporter: string, products: string[]) {
  const series = products.map((product, place) => {
    const rate = hash('sha256', reporter + product.slice(0, 4), 'buffer').readUInt8() % RATES.length;
    return [`0:0:${place}:0:0`, { observations: { 0: [Number(RATES[rate]), rate, rate, 0, 0] } }] as const;
  });
  const dimensions = [
    listed('FREQ', ['A']),
    listed('REPORTER', [reporter]),
    listed('PARTNER', ['000']),
    listed('PRODUCTCODE', products),
  ];
  const observation = [
    listed('MIN_RATE', RATES),
    listed('MAX_RATE', RATES),
    listed('TOTALNOOFLINES', ['1']),
    listed('NBR_NA_LINES', ['0']),
  ];
  return {
    dataSets: [{ series: Object.fromEntries(series) }],
    structure: { dimensions: { series: dimensions }, attributes: { observation } },
  };
}

export function wits({ trade, recorded }: Setting): Service {
  const none = typed('text/plain', 'NoRecordsFound', 404);
  return ({ path, query }) => {
    const [, reporter, product, year] = PATH.exec(path) ?? [];
    if (!reporter || !product || query.get('format') !== 'JSON') return none;
    if (!recorded) {
      const isPublished = Number(year) <= Number(trade.latestMonth.slice(0, 4)) - YEARS_BEHIND;
      return isPublished ? json(madeUp(reporter, product === 'all' ? CODES : listOf(product, ';'))) : none;
    }
    const named = new RegExp(`^wits_\\w+_${product === 'all' ? 'all_products' : product}_${year ?? ''}\\.json$`);
    const text = recorded(named).find((one) => new RegExp(`"id": ?"${reporter}"`).test(one));
    return text ? typed('application/json', text) : none;
  };
}

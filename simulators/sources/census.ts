import { monthsBetween } from '../../contract/trade/periods.ts';
import { codesUnder } from './fictional-trade.ts';
import { numbersOf } from './national-codes.ts';
import { json, listOf, NOT_FOUND, typed, type Service, type Setting } from './service.ts';

type Row = Partial<Record<string, string>>;

const COLUMNS = {
  imports: { code: 'I_COMMODITY', value: 'GEN_VAL_MO', quantity: 'GEN_QY1_MO' },
  exports: { code: 'E_COMMODITY', value: 'ALL_VAL_MO', quantity: 'QTY_1_MO' },
};
const SHARED_COLUMNS = ['CTY_CODE', 'CTY_NAME', 'SUMMARY_LVL', 'UNIT_QY1'];

export function census({ trade, recorded, key }: Setting): Service {
  const kept = recorded?.(/imports/).flatMap((text): Row[] => {
    const [header = [], ...rows] = JSON.parse(text) as string[][];
    return rows.map((cells) => Object.fromEntries(header.map((name, at) => [name, cells[at]])));
  });

  function madeUp(direction: keyof typeof COLUMNS, prefix: string, digits: number, months: string[]): Row[] {
    const { code, value, quantity } = COLUMNS[direction];
    const numbers = numbersOf('US Census');
    return codesUnder(prefix, digits).flatMap((hs) =>
      months.flatMap((time) => {
        const flows = trade.flows('US', direction.slice(0, -1), time, hs);
        const rowOf = (CTY_CODE: string, SUMMARY_LVL: string, members: typeof flows): Row => ({
          ...{ time, CTY_CODE, SUMMARY_LVL, COMM_LVL: `HS${digits}`, [code]: hs, UNIT_QY1: digits === 10 ? 'KG' : '-' },
          [value]: String(members.reduce((sum, { usd }) => sum + usd, 0)),
          [quantity]: String(digits === 10 ? members.reduce((sum, { kg }) => sum + kg, 0) : 0),
        });
        if (flows.length === 0) return [];
        const countries = flows.map((flow) => rowOf(numbers.get(flow.partner) ?? '', 'DET', [flow]));
        return [
          rowOf('-', 'DET', flows),
          rowOf('0022', 'CGP', flows.slice(0, 5)),
          rowOf('1610', 'DET', []),
          ...countries,
        ];
      }),
    );
  }

  return ({ path, query }) => {
    const direction = (['imports', 'exports'] as const).find((own) => path === `/${own}/hs`);
    if (!direction) return NOT_FOUND;
    const sent = query.get('key');
    if (!sent) return { status: 302, headers: { location: '/missing_key.html', 'x-datawebapi-keyerror': '1' } };
    if (sent !== (key ?? sent)) return typed('text/html', '<html><head><title>Invalid Key</title></head></html>');
    const { code } = COLUMNS[direction];
    const wanted = listOf(query.get('get'));
    const unknown = wanted.find(
      (name) => ![...SHARED_COLUMNS, ...Object.values(COLUMNS[direction]), `${code}_SDESC`].includes(name),
    );
    if (unknown) return typed('text/plain', `error: unknown variable '${unknown}'`, 400);
    const [from = '', to = from] = query.get('time')?.match(/\d{4}-\d\d/g) ?? [];
    const [months, goods, level] = [monthsBetween(from, to), query.get(code), query.get('COMM_LVL') ?? 'HS10'];
    const prefix = goods?.replace('*', '') ?? '8401';
    if (!kept && prefix.length < 3 && level === 'HS10')
      return typed('text/html', '<html>There was an error while running your query.</html>', 500);
    const rows = (kept ?? madeUp(direction, prefix, Number(level.slice(2)), months)).filter(
      (row) =>
        months.includes(row.time ?? '') &&
        row.COMM_LVL === level &&
        row.CTY_CODE === (query.get('CTY_CODE') ?? row.CTY_CODE) &&
        (!goods || (goods.endsWith('*') ? row[code]?.startsWith(prefix) : row[code] === goods)),
    );
    // The filters come again as columns.
    const header = [...wanted, ...[...query.keys()].filter((name) => name !== 'get' && name !== 'key')];
    return rows.length > 0
      ? json([header, ...rows.map((row) => header.map((name) => row[name] ?? null))])
      : { status: 204 };
  };
}

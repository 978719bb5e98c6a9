import { randomUUID } from 'node:crypto';
import { SOURCE_FACTS } from '../../contract/data/sources/index.ts';
import { monthsBetween } from '../../contract/trade/periods.ts';
import { fromDollars, type Flow } from './fictional-trade.ts';
import { listOf, NOT_FOUND, takes, typed, type Reply, type Service, type Setting } from './service.ts';

const HEADER = 'DATAFLOW,LAST UPDATE,freq,reporter,partner,product,flow,indicators,TIME_PERIOD,OBS_VALUE';
const MEMBERS = SOURCE_FACTS.comext.reporters ?? [];
/** How many codes an empty position stands for: frequency, reporter, partner, product, flow and indicator. */
const SIZES = [2, 33, 280, 40_000, 2, 3];

const xml = (body: string, status = 200): Reply =>
  typed('application/xml', `<?xml version="1.0" encoding="UTF-8"?>${body}`, status);
const fault = (code: number, text: string, status: number): Reply =>
  xml(
    `<S:Fault xmlns:S="http://schemas.xmlsoap.org/soap/envelope/"><faultcode>${code}</faultcode><faultstring>${text}</faultstring></S:Fault>`,
    status,
  );
const csv = (rows: string[][]): Reply =>
  typed(
    'application/vnd.sdmx.data+csv;version=1.0.0',
    [HEADER, ...rows.map((row) => `ESTAT:DS-045409(1.0),01/01/20 11:00:00,${row.join()}`), ''].join('\r\n'),
  );

const linesOf = (text: string): string[] => text.trim().split('\r\n');

/** The recorded TSV has a column for each month. */
function unspread(text: string): string[][] {
  const [header = [], ...rows] = linesOf(text).map((line) => line.split('\t').map((cell) => cell.trim()));
  return rows.flatMap(([key = '', ...cells]) =>
    cells.flatMap((cell, at) => (cell === ':' ? [] : [[...key.split(','), header[at + 1] ?? '', cell]])),
  );
}

export function comext({ trade, recorded, limits }: Setting): Service {
  const kept = recorded && [
    ...recorded(/\.csv$/).flatMap((text) =>
      linesOf(text)
        .slice(1)
        .map((line) => line.split(',').slice(2)),
    ),
    ...recorded(/\.tsv$/).flatMap(unspread),
  ];
  const queue = new Map<string, { polls: number; rows: string[][] }>();

  function madeUp(reporter: string, product: string, flow: string, month: string): string[][] {
    const flows = trade.flows(
      reporter,
      flow === '1' ? 'import' : 'export',
      month,
      product === 'TOTAL' ? '84' : product,
    );
    const groups = { WORLD: flows, EXT_EU27_2020: flows.filter(({ partner }) => !MEMBERS.includes(partner)) };
    return [...flows.map((own): [string, Flow[]] => [own.partner, [own]]), ...Object.entries(groups)].flatMap(
      ([partner, members]) => {
        const key = ['M', reporter, partner, product, flow];
        const euros = members.reduce((sum, { usd }) => sum + fromDollars(usd, 'EUR', month), 0);
        const weight = members.reduce((sum, { kg }) => sum + kg, 0) / 100;
        if (members.length === 0) return [];
        return [
          [...key, 'QUANTITY_IN_100KG', month, String(weight)],
          [...key, 'VALUE_IN_EUROS', month, String(euros)],
        ];
      },
    );
  }

  function queued(step: string, id: string): Reply {
    const job = queue.get(id);
    if (step === 'data')
      return !job || job.polls < 2 ? NOT_FOUND : job.rows.length > 0 ? csv(job.rows) : fault(100, 'NO_RESULTS', 404);
    const status = job ? (++job.polls < 2 ? 'PROCESSING' : 'AVAILABLE') : 'UNKNOWN_REQUEST';
    return xml(
      `<ns0:asyncResponse><ns1:status><ns1:key>${id}</ns1:key><ns1:status>${status}</ns1:status></ns1:status></ns0:asyncResponse>`,
    );
  }

  return ({ path, query }) => {
    const [, step, id = ''] = /^\/1\.0\/async\/(status|data)\/([\w-]+)$/.exec(path) ?? [];
    if (step) return queued(step, id);
    const positions = /^\/sdmx\/2\.1\/data\/DS-045409\/(.+)$/
      .exec(path)?.[1]
      ?.split('.')
      .map((codes) => listOf(codes, '+'));
    if (positions?.length !== SIZES.length || query.get('format') !== 'SDMX-CSV') return NOT_FOUND;
    const months = monthsBetween(query.get('startPeriod') ?? '1988-01', query.get('endPeriod') ?? trade.latestMonth);
    const cells = positions.reduce((product, codes, at) => product * (codes.length || (SIZES[at] ?? 1)), months.length);
    if (cells > limits.refusedCells)
      return fault(413, `EXTRACTION_TOO_BIG: The requested extraction is too big, estimated ${cells} rows`, 413);
    const [, reporters = [], , products = []] = positions;
    const all =
      kept ??
      MEMBERS.filter((member) => takes(reporters, member)).flatMap((reporter) =>
        products.flatMap((product) =>
          ['1', '2'].flatMap((flow) => months.flatMap((month) => madeUp(reporter, product, flow, month))),
        ),
      );
    const rows = all.filter((row) => positions.every((codes, at) => takes(codes, row[at])) && takes(months, row[6]));
    if (cells < limits.queuedCells) return csv(rows);
    const ticket = randomUUID();
    queue.set(ticket, { polls: 0, rows });
    return xml(
      `<env:Envelope><env:Body><ns0:syncResponse><queued><id>${ticket}</id><status>SUBMITTED</status></queued></ns0:syncResponse></env:Body></env:Envelope>`,
    );
  };
}

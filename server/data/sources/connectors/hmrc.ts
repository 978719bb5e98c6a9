import { z } from 'zod';
import { SERVICES } from '../../../providers/sources/index.ts';
import { jsonOf, optional, spanOf, unexpected, UNKNOWN, valuesOf, type Connector, type Line } from './connector.ts';

const monthOf = (id: number): string => String(id).replace(/^\d{4}/, '$&-');
const idOf = (month: string): string => month.replace('-', '');

const monthsSchema = z.object({ MonthId: z.int() });
const tradeSchema = monthsSchema.extend({
  FlowTypeId: z.int().min(1).max(4),
  CommodityId: z.int(),
  CountryId: z.int(),
  SuppressionIndex: z.int().default(0),
  Value: z.number().nullable(),
  NetMass: z.number().nullable().default(null),
});

async function allPages<Item extends z.ZodType>(
  line: Line,
  item: Item,
  first: string,
  keep: Line['keep'],
): Promise<z.output<Item>[]> {
  const pageSchema = z.object({ value: z.array(item), '@odata.nextLink': z.string().nullish() });
  const pages: z.output<Item>[][] = [];
  // A set's iteration reaches what is added during it.
  const paths = new Set([first]);
  for (const path of paths) {
    const page = await keep(path, async () => jsonOf(line, pageSchema, await line.ask({ path })));
    pages.push(page.value);
    const link = page['@odata.nextLink'];
    if (!link) break;
    const address = URL.parse(link, `${line.url}/`)?.href ?? '';
    const base = [line.url, SERVICES.hmrc.url].find((own) => address.startsWith(`${own}/`));
    if (!base || paths.has(address.slice(base.length))) throw unexpected(line, '"@odata.nextLink"');
    paths.add(address.slice(base.length));
  }
  return pages.flat();
}

export const hmrc: Connector = {
  layout: 'HMRC',
  isDetailed: true,
  limits: () => ({ reporter: 1, flow: 2, period: 12, hs: 1 }),

  async availability(line) {
    const dates = await optional(allPages(line, monthsSchema, '/Date', (_name, work) => work()));
    const months = new Set(dates?.map(({ MonthId }) => monthOf(MonthId)));
    return months.size > 0 ? { has: (_reporter, period) => months.has(period) } : UNKNOWN;
  },

  async read(line, parts) {
    const { from, to } = spanOf(valuesOf(parts, 'period'));
    const [low, high] = ['0', '9'].map((digit) => Number(parts[0]?.hs.padEnd(8, digit)));
    const goods = low === high ? `CommodityId eq ${low}` : `CommodityId ge ${low} and CommodityId le ${high}`;
    // The service adds up the ports.
    const sums = `groupby((MonthId,FlowTypeId,SuppressionIndex,CommodityId,CountryId),aggregate(Value with sum as Value,NetMass with sum as NetMass))`;
    const path = encodeURI(
      `/OTS?$apply=filter(${goods} and MonthId ge ${idOf(from)} and MonthId le ${idOf(to)})/${sums}`,
    );
    return (await allPages(line, tradeSchema, path, (name, work) => line.keep(name, work))).map((row) => {
      const [period, hs] = [monthOf(row.MonthId), String(row.CommodityId).padStart(8, '0')];
      const flow = row.FlowTypeId % 2 === 1 ? 'import' : 'export';
      return { reporter: 'GB', flow, period, hs, cells: { ...row, CommodityId: hs } };
    });
  },
};

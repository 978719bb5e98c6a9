import { message } from '../../contract/catalogue.ts';
import type { Finding, Question } from '../../contract/analysis/indicators/index.ts';
import { companyIn, narrowed } from '../../contract/analysis/indicators/reach.ts';
import { conditionOf, likeGoodsName, visibleKey, type Reader } from '../query/index.ts';
import { sql, type Sql } from '../sql/index.ts';
import { comparedGroups, likeValues, SAMPLE_GOODS, type Goods } from './like-groups.ts';
import { IS_PRICED, MONEY, recordsOf, sumOf } from './sql.ts';
import type { Subject } from './subject.ts';

interface Month {
  month: string;
  paid: number;
  atMarket: number;
  groups: number;
}

type Group = Omit<Finding<'benchmark'>['rows'][number], 'filter' | 'reporter'> & { sample: Goods };

export async function benchmark(
  reader: Reader,
  question: Question<'benchmark'>,
  { filter, role = 'importer' }: Subject,
): Promise<Finding<'benchmark'>> {
  const { company, like, limit } = question;
  const isOwn = sql`coalesce(${conditionOf(reader, companyIn(filter, role, company))}, false)`;
  const own = (more?: Sql[]): Sql => sql`${comparedGroups(reader, question, isOwn, more)} AS own WHERE party`;
  const month = sql`${visibleKey(reader, 'month', sql`own.month`)} AS month`;
  const described = [
    sql`${SAMPLE_GOODS} AS sample`,
    sql`min(${likeGoodsName(like)}) AS goods_name`,
    sql`CASE WHEN min(product) = max(product) THEN min(product) END AS sole_product`,
  ];
  const [months, groups, [whole]] = await Promise.all([
    reader.rows<Month>(
      sql`SELECT ${month}, fsum(paid) AS paid, fsum(at_market) AS atMarket, count(*)::INTEGER AS groups
       FROM ${own()} GROUP BY own.month ORDER BY own.month`,
    ),
    reader.rows<Group>(
      sql`SELECT ${month}, sample, amount, paid / amount AS price, paid - at_market AS overpaidUsd,
         others_amount AS othersAmount, others_paid / others_amount AS othersPrice,
         nullif(concat_ws(' ', goods_name, CASE WHEN sample.hs IS NOT NULL THEN nullif(sole_product, goods_name) END), '') AS goods
       FROM ${own(described)} ORDER BY abs(paid - at_market) DESC, own.month, kind LIMIT ${limit}`,
    ),
    reader.rows<{ value: number | null; priced: number | null }>(
      sql`SELECT ${sumOf(MONEY, sql`money > 0`)} AS value, ${sumOf(MONEY, IS_PRICED)} AS priced
       FROM ${recordsOf(reader, question, filter)}`,
    ),
  ]);
  const total = (name: Exclude<keyof Month, 'month'>): number => months.reduce((sum, row) => sum + row[name], 0);
  const isCompared = months.length > 0;
  const overpaidUsd = total('paid') - total('atMarket');
  return {
    filter,
    as: role,
    unavailable: isCompared ? null : message(whole?.priced ? 'nobodyToCompareWith' : 'noPriceOnBasis'),
    notes: [],
    overpaidUsd: isCompared ? overpaidUsd : null,
    priceGap: isCompared ? overpaidUsd / total('atMarket') : null,
    comparedValueUsd: isCompared ? total('paid') : null,
    comparedShare: whole?.value ? Math.min(1, total('paid') / whole.value) : null,
    months: months.map((row) => ({ month: row.month, overpaidUsd: row.paid - row.atMarket })),
    rowCount: total('groups'),
    rows: groups.map(({ sample, ...group }) => ({
      ...group,
      reporter: sample.reporter,
      // With everyone else's records, so that both prices can be checked.
      filter: narrowed(question.filter, { ...likeValues(like, sample), month: [group.month] }),
    })),
  };
}

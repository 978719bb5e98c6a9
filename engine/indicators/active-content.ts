import { message } from '../../contract/catalogue.ts';
import type { Finding, Question } from '../../contract/analysis/indicators/index.ts';
import { groupingKey, visibleKey, type Reader } from '../query/index.ts';
import { sql } from '../sql/index.ts';
import { IS_PRICED, MONEY, pricedAmount, recordsOf, sumOf } from './sql.ts';
import type { Subject } from './subject.ts';

const NUMBER = sql`(\\d*[.,]\\d+|\\d+)`;
const NARROW = sql`translate(worded, '０１２３４５６７８９．％～－＋', '0123456789.%~-+')`;

/** The description's one percentage as a fraction. "40-45%" and "20+5%" have one sign, but not one figure. */
const CONTENT = sql`CASE WHEN length(text) - length(replace(text, '%', '')) = 1
    AND NOT regexp_matches(text, '(^|[^\\pL\\d,.]|\\p{Han})${NUMBER}\\s*([-–~+±至]|to)\\s*${NUMBER}\\s*%')
  THEN try_cast(replace(regexp_extract(text, '(\\d+[.,]\\d+|\\B\\.\\d+|\\d+)\\s*%', 1), ',', '.') AS DOUBLE) / 100 END`;

type Row = Finding<'activeContent'>['rows'][number] & Record<'allValue' | 'allActive' | 'whole' | 'groups', number>;

export async function activeContent(
  reader: Reader,
  question: Question<'activeContent'>,
  { filter }: Subject,
): Promise<Finding<'activeContent'>> {
  const { by, limit } = question;
  const found = await reader.rows<Row>(
    sql`WITH cells AS (
       SELECT ${groupingKey(by)} AS party, CASE WHEN contains(description, '%') OR contains(description, '％') THEN description END AS worded,
         ${sumOf(MONEY, sql`money > 0`)} AS positive, ${sumOf(MONEY, IS_PRICED)} AS paid, ${pricedAmount(question, IS_PRICED)} AS amount
       FROM ${recordsOf(reader, question, filter)} GROUP BY 1, 2),
     rated AS (
       SELECT *, ${CONTENT} AS content FROM (SELECT *, ${NARROW} AS text FROM cells)),
     groups AS (
       SELECT party, fsum(positive) AS positive, fsum(paid) FILTER (WHERE usable) AS paid,
         fsum(amount) FILTER (WHERE usable) AS amount, fsum(amount * content) FILTER (WHERE usable) AS active
       FROM (SELECT *, content > 0 AND content <= 1 AS usable FROM rated) GROUP BY party),
     listed AS (
       SELECT *, fsum(paid) OVER () AS allValue, fsum(active) OVER () AS allActive, fsum(positive) OVER () AS whole,
         (count(paid) OVER ())::INTEGER AS groups
       FROM groups QUALIFY paid IS NOT NULL ORDER BY paid DESC, party LIMIT ${limit})
     SELECT ${visibleKey(reader, by, sql`listed.party`)} AS key, paid AS valueUsd, active / amount AS content,
       paid / amount AS price, paid / active AS activePrice, least(1, paid / positive) AS coverage,
       allValue, allActive, whole, groups
     FROM listed ORDER BY paid DESC, key`,
  );
  const [first] = found;
  return {
    filter,
    by,
    unavailable: first ? null : message('noActiveContent'),
    notes: [],
    activePrice: first ? first.allValue / first.allActive : null,
    coverage: first ? Math.min(1, first.allValue / first.whole) : null,
    rowCount: first?.groups ?? 0,
    rows: found.map(({ allValue, allActive, whole, groups, ...row }) => row),
  };
}

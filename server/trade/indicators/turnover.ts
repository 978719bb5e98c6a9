import { message } from '../../../contract/catalogue.ts';
import { PARTY_STATES, type Finding, type Question } from '../../../contract/indicators/index.ts';
import { PERIOD_TEXT, withoutTime, type Reader } from '../query/index.ts';
import { comparedPeriods } from './periods.ts';
import { partyKey, recordsOf, shownKey, sumOf } from './sql.ts';
import { partiesOf, type Subject } from './subject.ts';

type Party = Finding<'turnover'>['rows'][number] & { peers: number };

export async function turnover(
  reader: Reader,
  question: Question<'turnover'>,
  subject: Subject,
): Promise<Finding<'turnover'>> {
  const { filter } = subject;
  const by = question.by ?? (await partiesOf(reader, subject));
  const compared = await comparedPeriods(reader, filter, question);
  const counts = { new: 0, returned: 0, lost: 0, kept: 0 };
  if ('code' in compared)
    return { filter, by, unavailable: compared, notes: [], base: null, current: null, counts, rows: [], rowCount: 0 };

  const { base, current, start, notes } = compared;
  const [inBase, inCurrent] = [reader.condition(base.filter), reader.condition(current.filter)];
  const valueIn = (period: string): string => `CASE WHEN bool_or(${period}) THEN ${sumOf('money', period)} ELSE 0 END`;
  const wasSeen = `date < ${reader.parameters.text(`${start}-01`)}::DATE`;
  const parties = await reader.rows<Party>(
    `WITH parties AS (
       SELECT ${partyKey(by)} AS party, min(${PERIOD_TEXT}) AS firstSeen, max(${PERIOD_TEXT}) AS lastSeen,
         ${valueIn(inBase)} AS baseValueUsd, ${valueIn(inCurrent)} AS valueUsd,
         CASE WHEN bool_or(${inBase}) THEN CASE WHEN bool_or(${inCurrent}) THEN 'kept' ELSE 'lost' END
           WHEN bool_or(${inCurrent}) THEN CASE WHEN bool_or(${wasSeen}) THEN 'returned' ELSE 'new' END END AS state
       FROM ${recordsOf(reader, question, withoutTime(filter))} GROUP BY 1),
     listed AS (
       SELECT *, (count(*) OVER (PARTITION BY state))::INTEGER AS peers,
         row_number() OVER (PARTITION BY state ORDER BY greatest(baseValueUsd, valueUsd) DESC, party) AS place
       FROM parties WHERE party IS NOT NULL AND state IS NOT NULL QUALIFY place <= ${question.limit})
     SELECT ${shownKey(reader, by, 'listed.party')} AS key, state, peers, baseValueUsd, valueUsd, firstSeen, lastSeen
     FROM listed ORDER BY place`,
  );
  for (const { state, peers } of parties) counts[state] = peers;
  return {
    filter,
    by,
    unavailable:
      parties.length > 0 ? null : message('nobodyInEitherPeriod', { base: base.label, current: current.label }),
    notes,
    base,
    current,
    counts,
    rowCount: PARTY_STATES.reduce((sum, state) => sum + counts[state], 0),
    rows: PARTY_STATES.flatMap((state) => parties.filter((party) => party.state === state)).map(
      ({ peers, ...row }) => row,
    ),
  };
}

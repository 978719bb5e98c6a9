import { AppError, message } from '../../../contract/catalogue.ts';
import {
  FETCH_LIMITS,
  SOURCE_FACTS,
  type FetchPlan,
  type FetchSelection,
} from '../../../contract/data/sources/index.ts';
import { addMonths, monthsBetween } from '../../../contract/trade/periods.ts';
import { SECOND } from '../../../engine/runtime/clock.ts';
import { SERVICES, type Sources } from '../../providers/sources/index.ts';
import { CONNECTORS } from './connectors/index.ts';

/** About how many countries report to the UN in a year. */
const WORLD_REPORTERS = 170;
const ANSWER_MS = SECOND;
const LONG_SECONDS = 60;

export const monthAt = (time: number): string => new Date(time).toISOString().slice(0, 7);

const distinct = <Value extends string>(values: Value[]): Value[] => [...new Set(values)].sort();

/** The months or years to ask for, as far as the source can have them. */
export function periodsOf({ source, from, to, yearly }: FetchSelection, now: number): string[] {
  const { since, hasYears } = SOURCE_FACTS[source];
  const [first, last] = yearly ? [`${from.slice(0, 4)}-01`, to && `${to.slice(0, 4)}-12`] : [from, to];
  const horizon = addMonths(monthAt(now), 12);
  const months = monthsBetween(first < since ? since : first, last ? (last < horizon ? last : horizon) : monthAt(now));
  return yearly && hasYears ? distinct(months.map((month) => month.slice(0, 4))) : months;
}

/** The one form of a selection, or the reason why its source cannot give it. */
function settled(given: FetchSelection): FetchSelection {
  const { source, from, to, yearly } = given;
  if (source === 'ecb')
    return { source, reporters: [], hs: [], flows: ['import'], from, to, yearly: false, withRates: false };
  const { reporters: own, digits, currency } = SOURCE_FACTS[source];
  const reporters = distinct(given.reporters.length === 0 && own?.length === 1 ? own : given.reporters);
  const lacking = reporters.filter((one) => (own ? !own.includes(one) : !CONNECTORS[source].reporterKey?.(one)));
  if (lacking.length > 0)
    throw new AppError('sourceLacksReporter', { source: SERVICES[source].name, reporters: lacking.join(', ') });
  if (given.hs.length === 0) throw new AppError('fetchNeedsCode');
  const hs = distinct(given.hs.map((code) => code.slice(0, digits)));
  return {
    source,
    reporters,
    hs,
    flows: distinct(given.flows),
    from,
    to,
    yearly,
    withRates: given.withRates && currency !== 'USD',
  };
}

/** How large a fetch would be. It contacts no source. */
export async function planFetch(sources: Sources, given: FetchSelection, now: number): Promise<FetchPlan> {
  const selection = settled(given);
  const { source, hs, flows } = selection;
  const facts = SOURCE_FACTS[source];
  const { name, spacingMs } = sources.of(source);
  const periods = periodsOf(selection, now).length;
  if (periods === 0 || given.from > (given.to ?? given.from))
    throw new AppError('fetchHasNoPeriod', { source: name, since: facts.since });
  if (source === 'ecb') return { selection, periods, reporters: 0, requests: 1, seconds: 1, isLong: false, notes: [] };

  const hasKey = (await sources.keyIn(source)) !== null;
  if (facts.key === 'required' && !hasKey) throw new AppError('sourceNeedsKey', { source: name });
  const reporters = selection.reporters.length || (facts.reporters?.length ?? WORLD_REPORTERS);
  const count = reporters * flows.length * periods * hs.length;
  if (count > FETCH_LIMITS.figures) throw new AppError('fetchTooLarge', { count, limit: FETCH_LIMITS.figures });

  const connector = CONNECTORS[source];
  const limits = connector.limits(hasKey);
  const batches = [
    reporters / limits.reporter,
    flows.length / limits.flow,
    periods / limits.period,
    hs.length / limits.hs,
  ];
  const lookUps = (facts.hasYears ? Math.ceil(periods / 12) : 1) + Number(selection.withRates);
  const requests = batches.reduce((product, share) => product * Math.ceil(share), 1) + lookUps;
  const seconds = Math.ceil((requests * (spacingMs + (sources.isFictional ? 0 : ANSWER_MS))) / SECOND);
  const isLong = seconds > LONG_SECONDS;
  const notes = [
    given.hs.some(({ length }) => length > facts.digits) &&
      message('fetchCodesCut', { source: name, digits: facts.digits }),
    selection.yearly && !facts.hasYears && message('fetchYearsAsMonths', { source: name }),
    selection.withRates && message('fetchAddsRates', { currency: facts.currency }),
    isLong && facts.key === 'optional' && !hasKey && message('fetchKeyIsFaster', { source: name }),
  ];
  return { selection, periods, reporters, requests, seconds, isLong, notes: notes.filter((note) => note !== false) };
}

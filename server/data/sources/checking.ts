import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { SOURCE_FACTS, type SourceId } from '../../../contract/data/sources/index.ts';
import { monthsOfAll, yearOf } from '../../../contract/trade/periods.ts';
import type { Sources } from '../../providers/sources/index.ts';
import { CONNECTORS, ecbRates, type Line } from './connectors/index.ts';
import { reasonFor } from './fetch-trade.ts';
import { openLine } from './line.ts';
import { monthAt } from './sizing.ts';

/** Coffee, which every one of them has both bought and sold for years. */
const COFFEE = '0901';

export interface Check {
  source: SourceId;
  status: 'ok' | 'skipped' | 'failed';
  rows: number;
  requests: number;
  reason: Message | null;
}

async function rowsOf(source: SourceId, line: Line, year: string): Promise<number> {
  const [month = ''] = monthsOfAll([year]);
  if (source === 'ecb') return (await ecbRates(line, month, month)).length;
  const { reporters, hasYears } = SOURCE_FACTS[source];
  const part = {
    reporter: reporters?.length === 1 ? reporters.join() : 'DE',
    flow: 'import',
    period: hasYears ? year : month,
    hs: COFFEE,
  };
  const availability = await CONNECTORS[source].availability(line, [part.reporter], [part.period]);
  if (availability.has(part.reporter, part.period) === false) return 0;
  const rows = (await CONNECTORS[source].read(line, [part])) ?? [];
  return rows.filter(({ cells, period, reporter }) => cells && period === part.period && reporter === part.reporter)
    .length;
}

/** Asks a source one small question that is sure to have an answer, and stores nothing. */
export async function checkSource(
  sources: Sources,
  source: SourceId,
  now: number,
  signal?: AbortSignal,
): Promise<Check> {
  const line = await openLine(sources, source, { signal });
  const outcome = (status: Check['status'], rows: number, reason: Message | null): Check => ({
    source,
    status,
    rows,
    ...line.sent,
    reason,
  });
  try {
    const rows = await rowsOf(source, line, String(yearOf(monthAt(now)) - 2));
    return rows > 0
      ? outcome('ok', rows, null)
      : outcome('failed', 0, message('sourceGaveNothing', { source: line.name }));
  } catch (error) {
    const reason = reasonFor(error);
    return outcome(reason.code === 'sourceNeedsKey' ? 'skipped' : 'failed', 0, reason);
  }
}

import { FLOWS } from '../../contract/trade/fields.ts';
import { addMonths, monthSpan, periodOfDate } from '../../contract/trade/periods.ts';
import type { Filter, Figures } from '../../contract/trade/query.ts';
import { withValues } from '../filter/edit.ts';
import type { Read } from './scope.ts';

function isLongerThanYear({ firstSeen, lastSeen }: Figures): boolean {
  if (!firstSeen || !lastSeen) return false;
  return addMonths(monthSpan(periodOfDate(firstSeen)).from, 11) < monthSpan(periodOfDate(lastSeen)).to;
}

/** For someone who has chosen nothing: the larger flow, and the latest twelve months or year. It names only what narrows. */
export async function openingFilter(within: Filter, read: Read): Promise<Filter> {
  const { rows, total } = await read('query', { filter: within, by: ['flow'] });
  const flows = rows.filter(({ keys }) => FLOWS.some((flow) => flow === keys[0]));
  const larger = flows.length > 1 ? flows[0] : undefined;
  const ofFlow = larger ? withValues(within, 'flow', larger.keys) : within;
  if (!isLongerThanYear(larger?.figures ?? total)) return ofFlow;
  for (const period of ['last-12-months', 'last-year'] as const) {
    const filter = { ...ofFlow, period };
    const selection = await read('selection', { filter });
    // Twelve months may cut through a yearly figure.
    if (selection.total.records > 0 && !selection.notes.some(({ code }) => code === 'yearlyLeftOut')) return filter;
  }
  return ofFlow;
}

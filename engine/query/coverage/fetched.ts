import type { Filter } from '../../../contract/trade/query.ts';
import { marketKey, type FetchedDataset } from '../../store/index.ts';

/**
 * The periods in which a source has answered for the goods of a file that was asked for `code`. A heading's total says
 * nothing of one subheading, so it does not count where the filter asks for that.
 */
export function answeredPeriods(
  { parts, isDetailed }: FetchedDataset,
  market: { reporter: string | null; flow: string },
  code: string,
  { include = {} }: Filter,
): string[] {
  const asked = [include.hs, include.hs2, include.hs4, include.hs6, include.hsExact]
    .flatMap((codes) => codes ?? [])
    .flatMap((own) => (own && (own.startsWith(code) || code.startsWith(own)) ? own : []));
  const [only = ''] = asked.length === 1 ? asked : [];
  const wanted = only.length > code.length ? only : code;
  const depth = isDetailed ? 0 : Math.min(code.length, Math.max(0, ...asked.map(({ length }) => length)));
  return (parts.get(marketKey(market)) ?? [])
    .filter(({ hs }) => wanted.startsWith(hs) && hs.length >= depth)
    .map(({ period }) => period);
}

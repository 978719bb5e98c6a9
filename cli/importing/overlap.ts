import { messageText } from '../../contract/catalogue.ts';
import type { Overlap } from '../../contract/imports/index.ts';
import { formatNumber, formatTable } from '../terminal.ts';

export function askOfOverlap({
  message,
  periods,
  vanishingPartners,
  vanishingCompanies,
  cannotReplace,
}: Overlap): string {
  const rows = periods.map(({ period, removed, added }) => [
    period,
    ...[removed, added].flatMap(({ records, valueUsd }) => [formatNumber(records), formatNumber(valueUsd, 2)]),
  ]);
  const vanishing = [...vanishingPartners, ...vanishingCompanies];
  if (cannotReplace)
    return `${messageText(message)} ${messageText(cannotReplace)} Pass --overlap add, or undo the earlier import.`;
  return [
    `${messageText(message)} Replacing would do this:`,
    formatTable(['Period', 'Removed', 'USD', 'Added', 'USD'], rows, 1),
    ...(vanishing.length > 0 ? [`These would vanish: ${vanishing.join('; ')}`] : []),
    'Pass --overlap replace or --overlap add.',
  ].join('\n');
}

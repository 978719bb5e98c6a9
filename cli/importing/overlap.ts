import { messageText } from '../../contract/catalogue.ts';
import type { Overlap } from '../../contract/data/imports/index.ts';
import { formatNumber, formatTable } from '../terminal.ts';

export function askOfOverlap(overlap: Overlap): string {
  const { message, periods, keptGoods, keptFiles, cannotReplace } = overlap;
  if (cannotReplace)
    return `${messageText(message)} ${messageText(cannotReplace)} Pass --overlap add, or undo the earlier import.`;
  const rows = periods.map(({ period, removed, added, kept }) => [
    period,
    ...[removed, added, kept].flatMap(({ records, valueUsd }) => [formatNumber(records), formatNumber(valueUsd, 2)]),
  ]);
  const vanishing = [...overlap.vanishingPartners, ...overlap.vanishingGoods, ...overlap.vanishingCompanies];
  const goods = keptGoods.length > 0 ? ` (${keptGoods.join('; ')})` : '';
  return [
    `${messageText(message)} Replacing would do this:`,
    formatTable(['Period', 'Removed', 'USD', 'Added', 'USD', 'Kept', 'USD'], rows, 1),
    ...(vanishing.length > 0 ? [`These would vanish: ${vanishing.join('; ')}`] : []),
    ...(keptFiles.length > 0 ? [`The kept records are of ${keptFiles.join(', ')}${goods}.`] : []),
    'Other periods, reporters, flows and datasets stay as they are.',
    'Pass --overlap replace or --overlap add.',
  ].join('\n');
}

import type { FileReport } from '../../contract/data/imports/index.ts';
import type { Doubt } from '../../contract/trade/doubts.ts';

const OF_WARNINGS: Record<string, Doubt> = {
  jsonHasMorePages: 'doubtCutOff',
  rowCapReached: 'doubtCutOff',
  textInNumbers: 'doubtTextAmounts',
  amountsWithheld: 'doubtWithheld',
  formulasWithoutValues: 'doubtFormulas',
  partsDiffer: 'doubtTotalsDiffer',
  namesUnproven: 'doubtCountedTwice',
  groupsOverlap: 'doubtCountedTwice',
  undecodableText: 'doubtGarbledText',
};

/** `rejections` are the reasons of its rejected rows. Rows without an amount take nothing from any total. */
export function doubtsOf({ warnings, reconciliation }: FileReport, rejections: string[]): Doubt[] {
  const hadNoAmount = (code: string): boolean =>
    code === 'rowWithoutAmount' ||
    code === 'rowIsNote' ||
    reconciliation?.setAside.find(({ reason }) => reason.code === code)?.amount === null;
  const ofRows = rejections
    .filter((code) => code === 'rowCutOff' || code === 'rowTooLong' || !hadNoAmount(code))
    .map((code): Doubt => (code === 'rowCutOff' ? 'doubtCutOff' : 'doubtRejectedRows'));
  return [...new Set([...warnings.flatMap(({ code }) => OF_WARNINGS[code] ?? []), ...ofRows])];
}

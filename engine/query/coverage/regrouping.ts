import { message } from '../../../contract/catalogue.ts';
import type { Message } from '../../../contract/core/messages.ts';
import { monthSpan } from '../../../contract/trade/periods.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import { withCodeGroup } from '../../../contract/trade/revisions.ts';
import { linkedGroup } from '../../codes/index.ts';
import { allowsPeriod } from '../fields/time-filter.ts';
import type { Reader } from '../gate/reader.ts';
import { coverageOf } from './coverage.ts';
import { countEach } from './touched.ts';

const CODES_NAMED = 8;

const listed = (codes: string[]): string =>
  codes.slice(0, CODES_NAMED).join(', ') + (codes.length > CODES_NAMED ? ` +${codes.length - CODES_NAMED}` : '');

/** The filter's narrowest codes. A chapter is too wide to follow. */
function codesOf({ include = {} }: Filter): string[] {
  const codes = [include.hsExact, include.hs6, include.hs4, include.hs].find((some) => some?.length) ?? [];
  const digits = codes.map((code) => code?.replace(/[.\s]/g, '') ?? '');
  return digits.every((code) => /^\d{4,}$/.test(code)) ? digits : [];
}

/** What the loaded correlation tables say of the filter's codes, at the revisions that its periods lie on both sides of. */
export async function regrouping(reader: Reader, filter: Filter): Promise<Message[]> {
  const { codeLinks } = reader.snapshot;
  const asked = codesOf(filter);
  if (codeLinks.length === 0 || asked.length === 0) return [];
  const widest = linkedGroup(codeLinks, asked);
  if (widest.revisions.length === 0 && widest.catchAlls.length === 0) return [];

  const { periods } = await coverageOf(reader, withCodeGroup(filter, widest.codes));
  const years = periods
    .filter((period) => allowsPeriod(filter, period))
    .flatMap((period) => Object.values(monthSpan(period)).map((month) => Number(month.slice(0, 4))));
  const isCrossed = (revision: number): boolean =>
    years.some((year) => year < revision) && years.some((year) => year >= revision);
  const { codes, added, leaksTo, catchAlls, ...group } = linkedGroup(codeLinks, asked, isCrossed);

  const revisions = group.revisions.join(', ');
  const isBridged = revisions !== '' && asked.length > 1;
  const told =
    added.length > 0
      ? [message('codesRegrouped', { revisions, added: listed(added), group: codes.join() })]
      : isBridged && catchAlls.length === 0
        ? [message(reader.entitlement.all ? 'codesWhole' : 'codesWholeIfHeld', { revisions })]
        : [];
  const isWhole = isBridged && added.length === 0;
  const parts = codes.map((code) => ({ include: { hs: [code] } }));
  const counts = isWhole ? await countEach(reader, filter, parts) : [];
  const absent = codes.filter((_, place) => counts[place] === 0);
  const headings = [...new Set(leaksTo.map((code) => code.slice(0, 4)))];
  return [
    ...told,
    ...(absent.length > 0 ? [message('codesWithoutRecords', { codes: listed(absent) })] : []),
    ...(told.length > 0 && headings.length > 0 ? [message('catchAllsLeftOut', { codes: listed(headings) })] : []),
    ...(catchAlls.length > 0 ? [message('catchAllsWithin', { codes: listed(catchAlls) })] : []),
  ];
}

import type { Locale } from '../../../contract/core/messages.ts';
import type { FetchSelection } from '../../../contract/data/sources/index.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { namedKey } from '../../../contract/trade/code-names.ts';
import { countryName, FLOW_LABELS } from '../../../contract/trade/labels.ts';
import { addMonths, addYears, isMonth } from '../../../contract/trade/periods.ts';
import { formatSpan } from '../../client/format.ts';
import { I18N } from '../../client/i18n.ts';

const NAMED = 3;

function listOf(names: string[], locale: Locale, most = NAMED): string {
  const more = names.length > most ? ` +${names.length - most}` : '';
  return names.slice(0, most).join(TEXTS.common.listSeparator[locale]) + more;
}

export const countriesText = (codes: string[], locale: Locale, most = NAMED): string =>
  listOf(
    codes.map((code) => countryName(code, locale)),
    locale,
    most,
  );

export function selectionText({ source, hs, reporters, flows }: FetchSelection, locale: Locale): string {
  const { t } = I18N[locale];
  if (source === 'ecb') return t('rates.title');
  const goods = hs.map((code) => namedKey('hs', code, null, locale));
  const directions = flows.map((flow) => FLOW_LABELS[flow][locale]);
  const countries = countriesText(reporters, locale) || t('getData.everyCountry');
  return [listOf(goods, locale), countries, directions.join('/')].join(' · ');
}

/** Periods that follow each other are written as one span. */
export function periodsText(periods: string[], locale: Locale): string {
  const runs: string[][] = [];
  for (const period of periods.toSorted()) {
    const before = isMonth(period) ? addMonths(period, -1) : addYears(period, -1);
    if (runs.at(-1)?.at(-1) === before) runs.at(-1)?.push(period);
    else runs.push([period]);
  }
  return runs.map((run) => formatSpan(run[0], run.at(-1))).join(TEXTS.common.listSeparator[locale]);
}

export function durationText(seconds: number, locale: Locale): string {
  const [count, unit] =
    seconds < 90 ? [seconds, 'second'] : seconds < 5400 ? [seconds / 60, 'minute'] : [seconds / 3600, 'hour'];
  return new Intl.NumberFormat(locale, { style: 'unit', unit, unitDisplay: 'long' }).format(
    Math.max(1, Math.round(count)),
  );
}

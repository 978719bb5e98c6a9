import { MIN_HISTORY } from '../../../../contract/analysis/forecasting/index.ts';
import { formatBrief, formatValue, type Fact } from '../../../../contract/analysis/indicators/table.ts';
import { unitsIn } from '../../../../contract/analysis/indicators/wording.ts';
import type { Grouping } from '../../../../contract/trade/field-refs.ts';
import { hasDates, withEarlierYears } from '../../../../presentation/panels/index.ts';
import { withoutDates } from '../../../client/filter/index.ts';
import { useFilterCaption } from '../../filter-bar/index.ts';
import { ForecastButton } from '../../forecasting/index.ts';
import { ConcentrationTile, INDICATOR_LOOKS } from '../../indicators/index.ts';
import { defineLook, FrameToolbar, Headline, Tile, useScope, type Look } from '../../panels/index.ts';
import { recordsLook } from '../records/look.tsx';
import { groupTableLook } from '../tables/GroupTable.tsx';
import { CountTile } from './CountTile.tsx';
import { sentencesLook } from './sentences.tsx';

function PriceForecast() {
  const scope = useScope();
  const { priceBasis, currency, locale, selection } = scope;
  const isShort = selection.covered.length < MIN_HISTORY && hasDates(scope.filter);
  const filter = isShort ? withEarlierYears(scope) : scope.filter;
  return (
    <ForecastButton
      scope={{ filter, priceBasis, currency }}
      unit={unitsIn({ priceBasis, currency }, locale).per}
      caption={useFilterCaption(withoutDates(filter))}
    />
  );
}

/** The looks of the panels that many views have. */
export const LOOKS: Record<string, Look> = {
  ...INDICATOR_LOOKS,
  groupTable: groupTableLook,
  sentences: sentencesLook,
  records: recordsLook,
  forecast: defineLook({ actions: () => <PriceForecast /> }),
  headline: defineLook({ render: () => <Headline /> }),
  rankingHeadline: defineLook<{ field: Grouping }>({
    render: (_, { field }) => (
      <Headline more={<ConcentrationTile by={field} />}>
        <CountTile field={field} />
      </Headline>
    ),
  }),
  factsHeadline: defineLook<object, { facts: Fact[] }>({
    render: ({ answer, busy }, { t, locale }) => (
      <section className="headline" aria-label={t('views.headline')} aria-busy={busy}>
        {answer?.facts.map(({ label, kind, value }) => (
          <Tile
            key={label}
            label={label}
            figure={formatValue(value, kind, locale)}
            detail={kind !== 'share' && <span title={formatValue(value, kind)}>{formatBrief(value, kind)}</span>}
          />
        ))}
        <FrameToolbar />
      </section>
    ),
  }),
};

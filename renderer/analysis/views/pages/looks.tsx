import { formatValue, type Fact } from '../../../../contract/analysis/indicators/table.ts';
import { unitsIn } from '../../../../contract/analysis/indicators/wording.ts';
import type { Grouping } from '../../../../contract/trade/field-refs.ts';
import { ForecastButton } from '../../forecasting/index.ts';
import { ConcentrationTile, INDICATOR_LOOKS } from '../../indicators/index.ts';
import { defineLook, FrameToolbar, Headline, Tile, type Look } from '../../panels/index.ts';
import { recordsLook } from '../records/look.tsx';
import { groupTableLook } from '../tables/GroupTable.tsx';
import { CountTile } from './CountTile.tsx';
import { sentencesLook } from './sentences.tsx';

/** The looks of the panels that many views have. */
export const LOOKS: Record<string, Look> = {
  ...INDICATOR_LOOKS,
  groupTable: groupTableLook,
  sentences: sentencesLook,
  records: recordsLook,
  forecast: defineLook({
    actions: (_, { filter, priceBasis, currency, caption, locale }) => (
      <ForecastButton
        scope={{ filter, priceBasis, currency }}
        unit={unitsIn({ priceBasis, currency }, locale).per}
        caption={caption}
      />
    ),
  }),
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
            detail={kind !== 'share' && formatValue(value, kind)}
          />
        ))}
        <FrameToolbar />
      </section>
    ),
  }),
};

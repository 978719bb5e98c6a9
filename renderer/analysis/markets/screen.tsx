import { Button } from '@blueprintjs/core';
import { criteriaOf, DEFAULT_MARKET_WEIGHTS } from '../../../contract/analysis/markets/index.ts';
import {
  marketFinderView,
  MOST_MARKETS,
  namesGoods,
  type FoundMarkets,
  type Ranking,
} from '../../../presentation/views/market-finder.ts';
import { criterionName } from '../../../presentation/words/markets.ts';
import { PopoverButton } from '../../ui/PopoverButton.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { FieldEditor } from '../filter-bar/index.ts';
import {
  Answered,
  defineLook,
  GetDataButton,
  PanelFrame,
  useScope,
  WeightsButton,
  type ViewScreen,
} from '../panels/index.ts';
import { MarketTable } from './MarketTable.tsx';
import { TariffButton } from './TariffButton.tsx';

function ChooseGoods() {
  const scope = useScope();
  const { t, selection } = scope;
  if (namesGoods(scope)) return null;
  return (
    <EmptyState icon="cube" title={t('markets.chooseGoods')} description={t('markets.explained')}>
      <PopoverButton
        content={(close) => <FieldEditor subject={selection.stated.hs ? 'hs' : 'product'} onDone={close} />}
      >
        <Button intent="primary" endIcon="caret-down" text={t('sourcing.chooseProduct')} />
      </PopoverButton>
    </EmptyState>
  );
}

function MoreRows() {
  const { t, hold } = useScope();
  return (
    <Button
      size="small"
      variant="minimal"
      text={t('views.showMore')}
      onClick={() => hold({ rows: String(MOST_MARKETS) })}
    />
  );
}

const marketsLook = defineLook<Ranking & { limit: number }, FoundMarkets>({
  actions({ answer }, { t, side, limit, filter }) {
    if (!answer || answer.unavailable) return null;
    const labels = criteriaOf(side, answer.home !== undefined).map(
      (one) => [one, criterionName(one, side, t)] as const,
    );
    const countries = side === 'buy' ? [answer.home ?? ''] : answer.rows.slice(0, limit).map(({ country }) => country);
    return (
      <>
        {limit < answer.rows.length && <MoreRows />}
        <TariffButton filter={filter} countries={countries.filter(({ length }) => length === 2)} />
        <WeightsButton usual={DEFAULT_MARKET_WEIGHTS} labels={Object.fromEntries(labels)} />
      </>
    );
  },
  render(asked, setting, panel) {
    const worded = asked.answer && panel.table?.(asked.answer, setting);
    return (
      <PanelFrame className="markets-panel" footer={typeof worded === 'object' && worded.remark}>
        <Answered asked={asked}>
          {({ rows }) =>
            typeof worded === 'object' ? (
              <MarketTable
                label={panel.title(setting, asked.answer)}
                table={worded.table}
                markets={rows}
                setting={setting}
              />
            ) : (
              <EmptyState icon="globe" title={setting.t('markets.nothingToRank')} description={worded}>
                <GetDataButton isFirst isWorldwide />
              </EmptyState>
            )
          }
        </Answered>
      </PanelFrame>
    );
  },
});

export const marketFinderScreen: ViewScreen = {
  ...marketFinderView,
  looks: { markets: marketsLook },
  widgets: { chooseGoods: <ChooseGoods /> },
  // The filter's own records are not what it shows.
  actions: () => <GetDataButton isWorldwide />,
};

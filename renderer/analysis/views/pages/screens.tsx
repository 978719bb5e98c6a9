import { use, type ReactNode } from 'react';
import { TIME_DIMENSIONS } from '../../../../contract/trade/fields.ts';
import { fieldLabel } from '../../../../contract/trade/labels.ts';
import type { ViewDeclaration } from '../../../../presentation/panels/index.ts';
import { balanceView } from '../../../../presentation/views/balance.ts';
import { byFieldView, byOption } from '../../../../presentation/views/by-field.ts';
import { flowsView } from '../../../../presentation/views/flows.ts';
import { marketView } from '../../../../presentation/views/market.ts';
import {
  countryView,
  manufacturerView,
  originPlacesView,
  portsView,
  traderView,
  transportView,
} from '../../../../presentation/views/rankings.ts';
import { trendView } from '../../../../presentation/views/trend.ts';
import { useParamsEdit } from '../../../client/filter/index.ts';
import { MenuButton } from '../../../ui/MenuButton.tsx';
import { FieldItems, ViewContext, type ViewScreen } from '../../panels/index.ts';
import { PlaceholdersButton } from '../placeholders/PlaceholdersButton.tsx';
import { companyScreen } from './company.tsx';
import { LOOKS } from './looks.tsx';
import { MarketPicker } from './MarketPicker.tsx';
import { productsScreen } from './products.tsx';
import { recordsScreen } from './records.tsx';
import { ReportLink } from './ReportLink.tsx';

function GroupByMenu() {
  const scope = use(ViewContext);
  const editParams = useParamsEdit();
  if (!scope) return null;
  const text = fieldLabel(byOption.read(scope), scope.locale);
  return (
    <MenuButton icon="group-objects" variant="solid" label={scope.t('views.groupBy')} text={text}>
      <FieldItems except={TIME_DIMENSIONS} onPick={(by) => editParams({ by })} />
    </MenuButton>
  );
}

const screenOf = (view: ViewDeclaration, controls?: ReactNode): ViewScreen => ({ ...view, looks: LOOKS, controls });

/** The screens that this folder has. */
export const SCREENS = {
  products: productsScreen,
  records: recordsScreen,
  company: companyScreen,
  trend: screenOf(trendView, <ReportLink />),
  market: screenOf(
    marketView,
    <>
      <MarketPicker />
      <ReportLink />
    </>,
  ),
  country: screenOf(countryView),
  trader: screenOf(traderView, <PlaceholdersButton />),
  manufacturer: screenOf(manufacturerView, <PlaceholdersButton />),
  ports: screenOf(portsView),
  originPlaces: screenOf(originPlacesView),
  transport: screenOf(transportView),
  byField: screenOf(byFieldView, <GroupByMenu />),
  balance: screenOf(balanceView, <MarketPicker />),
  flows: screenOf(flowsView),
};

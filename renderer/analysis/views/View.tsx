import { Button } from '@blueprintjs/core';
import { Fragment, memo, useState, type ComponentType, type ReactNode } from 'react';
import type { Filter } from '../../../contract/trade/query.ts';
import type { ViewPart, ViewScope } from '../../../presentation/panels/index.ts';
import { useFilter } from '../../client/filter/index.ts';
import { areChartsFolded } from '../../client/remembered.ts';
import { Page } from '../../ui/Page.tsx';
import { WatchButton } from '../alerts/index.ts';
import { PinButton, SaveViewButton } from '../boards/index.ts';
import { ExportRecordsButton } from '../exports/index.ts';
import { FilterBar, useFilterCaption } from '../filter-bar/index.ts';
import {
  Control,
  DeclaredPanel,
  useAddress,
  useScope,
  useView,
  ViewContext,
  type ViewScreen,
} from '../panels/index.ts';
import { RecordsLink } from './RecordsLink.tsx';
import { SkipToTable } from './SkipToTable.tsx';

interface ViewProps {
  view: ViewScreen;
  /** Tells of records that the filter would take in, were they held. The shop knows them. */
  Unheld: ComponentType<{ filter: Filter }>;
}

const canFold = (parts: ViewPart[], scope: ViewScope): boolean =>
  parts.some(
    (part) =>
      typeof part === 'object' &&
      'parts' in part &&
      part.applies?.(scope) !== false &&
      (part.folds ?? canFold(part.parts, scope)),
  );

interface PartsProps {
  view: ViewScreen;
  parts: ViewPart[];
  isFolded: boolean;
}

/** The view is drawn again as each of its calls starts and ends, which changes nothing in its panels. */
const Parts = memo(function Parts({ view, parts, isFolded }: PartsProps): ReactNode {
  const scope = useScope();
  return parts.map((part, place) => {
    if (typeof part === 'string') return <Fragment key={place}>{view.widgets?.[part]}</Fragment>;
    if ('id' in part)
      return <DeclaredPanel key={place} panel={part} view={view} pin={(pinned) => <PinButton {...pinned} />} />;
    if (part.applies?.(scope) === false) return null;
    const inner = <Parts view={view} key={place} parts={part.parts} isFolded={isFolded} />;
    // Folded charts keep their place, by which a chart's own window finds it.
    if (part.folds)
      return (
        <div key={place} className="folding" inert={isFolded}>
          {inner}
        </div>
      );
    if (!part.className) return inner;
    return (
      <div key={place} className={part.className}>
        {inner}
      </div>
    );
  });
});

function OpenView({ view, title, Unheld }: ViewProps & { title: string }) {
  const { t, params } = useAddress();
  const [wantsFolded, setFolded] = useState(areChartsFolded.read);
  const isFolded = wantsFolded && !params.chart;
  const shared = useFilter();
  const subject = useFilterCaption(shared);
  const { scope, state, notes, holdsNothing, isNarrowed, filter, units, unitsMenu } = useView(view);
  if (holdsNothing) return <Page title={title}>{state}</Page>;

  // Any sooner, they would export or watch more records than the view shows.
  const actions = isNarrowed && (
    <>
      {view.choices?.map((option, place) => (
        <Control key={place} of={option} />
      ))}
      {view.controls}
      {scope && !params.chart && canFold(view.parts, scope) && (
        <Button
          icon={isFolded ? 'expand-all' : 'collapse-all'}
          text={t(isFolded ? 'frame.unfoldCharts' : 'frame.foldCharts')}
          onClick={() => {
            areChartsFolded.write(!isFolded);
            setFolded(!isFolded);
          }}
        />
      )}
      <SaveViewButton title={title} />
      <WatchButton title={title} watched={{ filter, ...units }} />
      {view.actions?.({ filter, units, params }) ?? (
        <>
          <RecordsLink filter={filter} />
          <ExportRecordsButton filter={filter} units={units} />
        </>
      )}
    </>
  );
  return (
    <ViewContext value={scope}>
      <Page title={title} subject={subject} actions={actions} skipLink={<SkipToTable />}>
        <FilterBar>{unitsMenu}</FilterBar>
        {notes}
        <Unheld filter={shared} />
        {state ?? <Parts view={view} parts={view.parts} isFolded={isFolded} />}
      </Page>
    </ViewContext>
  );
}

/** The page of every analysis view: title, filter bar, notes, and then its parts or the reason that it has none. */
export function View({ view, Unheld }: ViewProps) {
  const address = useAddress();
  const title = view.title(address);
  return view.instead?.(address) ?? <OpenView key={title} view={view} title={title} Unheld={Unheld} />;
}

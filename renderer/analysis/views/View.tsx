import { Fragment, type ComponentType, type ReactNode } from 'react';
import type { Filter } from '../../../contract/trade/query.ts';
import { useFilter } from '../../client/filter/index.ts';
import { Page } from '../../ui/Page.tsx';
import { WatchButton } from '../alerts/index.ts';
import { PinButton, SaveViewButton } from '../boards/index.ts';
import { ExportRecordsButton } from '../exports/index.ts';
import { FilterBar, useFilterCaption } from '../filter-bar/index.ts';
import {
  DeclaredPanel,
  useAddress,
  useScope,
  useView,
  ViewContext,
  type ViewDeclaration,
  type ViewPart,
} from '../panels/index.ts';
import { RecordsLink } from './RecordsLink.tsx';

interface ViewProps {
  view: ViewDeclaration;
  /** Tells of records that the filter would take in, were they held. The shop knows them. */
  Unheld: ComponentType<{ filter: Filter }>;
}

function Parts({ parts }: { parts: ViewPart[] }): ReactNode {
  const scope = useScope();
  return parts.map((part, place) => {
    if ('id' in part) return <DeclaredPanel key={place} panel={part} pin={(pinned) => <PinButton {...pinned} />} />;
    if (!('parts' in part)) return <Fragment key={place}>{part}</Fragment>;
    if (part.applies?.(scope) === false) return null;
    if (!part.className) return <Parts key={place} parts={part.parts} />;
    return (
      <div key={place} className={part.className}>
        <Parts parts={part.parts} />
      </div>
    );
  });
}

function OpenView({ view, title, Unheld }: ViewProps & { title: string }) {
  const { params } = useAddress();
  const shared = useFilter();
  const subject = useFilterCaption(shared);
  const { scope, state, notes, holdsNothing, isNarrowed, filter, units, unitsMenu } = useView(view);
  if (holdsNothing) return <Page title={title}>{state}</Page>;

  // Any sooner, they would export or watch more records than the view shows.
  const actions = isNarrowed && (
    <>
      {view.controls}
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
      <Page title={title} subject={subject} actions={actions}>
        <FilterBar>{unitsMenu}</FilterBar>
        {notes}
        <Unheld filter={shared} />
        {state ?? <Parts parts={view.parts} />}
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

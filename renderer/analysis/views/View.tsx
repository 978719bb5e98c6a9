import { use, useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Dimension } from '../../../contract/trade/fields.ts';
import type { Filter } from '../../../contract/trade/query.ts';
import type { Units } from '../../../contract/trade/units.ts';
import { useCall } from '../../client/api/index.ts';
import { useFilter, useViewAddress, withValues } from '../../client/filter/index.ts';
import { FilterBar, useFilterCaption } from '../filter-bar/index.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Page } from '../../ui/Page.tsx';
import { FailedState, LoadingState } from '../../ui/states.tsx';
import { Pinnable, PinnedContext, PinnedView, ViewButtons } from '../boards/index.ts';
import { ExportRecordsButton } from '../exports/index.ts';
import { ViewContext } from '../panels/context.ts';
import { FieldAbsent, NoMatch, NothingHeld } from '../panels/empty-states.tsx';
import { LockedPeriods } from '../../shop/purchases/LockedPeriods.tsx';
import { Notes } from '../panels/Notes.tsx';
import { useUnits } from '../panels/units.tsx';

interface ViewProps {
  title: string;
  /** The view has nothing to draw unless the data states one of these. */
  needs?: readonly Dimension[];
  /** Narrows the shared filter, for this view alone. */
  only?: { field: Dimension; key: string };
  /** The view's own controls, beside its title. */
  controls?: ReactNode;
  /** Takes the place of "Show records" and the plain export. `filter` selects what the view shows. */
  actions?: (filter: Filter, units: Units) => ReactNode;
  children: ReactNode;
}

/** The shape of every analysis view: title, filter bar, notes, and then its content or the reason that it has none. */
export function View({ title, needs, only, controls, actions, children }: ViewProps) {
  const { t } = useTranslation();
  const pinned = use(PinnedContext);
  const addressOf = useViewAddress();
  const shared = useFilter();
  const { field, key } = only ?? {};
  const selected = useMemo(() => (field && key ? withValues(shared, field, [key]) : shared), [shared, field, key]);
  const holdsNothing = useCall('holdings', {}, { quiet: true }).data?.records === 0;
  const { data: selection, isStale, failure, refetch } = useCall('selection', { filter: selected }, { quiet: true });
  const { priceBasis, currency, control: unitsMenu } = useUnits(selection);
  const filter = useMemo(
    () => (currency ? withValues(selected, 'currency', [currency]) : selected),
    [selected, currency],
  );
  const caption = useFilterCaption(selected);
  const subject = useFilterCaption(shared);
  const scope = useMemo(
    () => selection && { filter, priceBasis, currency, selection, caption },
    [filter, priceBasis, currency, selection, caption],
  );

  const whyEmpty = (): ReactNode => {
    if (holdsNothing) return <NothingHeld />;
    if (failure) return <FailedState failure={failure} onRetry={refetch} />;
    if (!scope) return <LoadingState />;
    const { total, stated } = scope.selection;
    if (total.records === 0) return isStale ? <LoadingState /> : <NoMatch />;
    if (needs?.every((needed) => !stated[needed])) return isStale ? <LoadingState /> : <FieldAbsent fields={needs} />;
    return undefined;
  };
  const state = whyEmpty();
  const content = !state && scope && <ViewContext value={scope}>{children}</ViewContext>;
  const notes = <Notes notes={failure ? [] : (selection?.notes ?? [])} currency={currency} />;

  if (pinned) {
    return (
      <PinnedView {...pinned} source={[title, subject].filter(Boolean).join(' · ')} state={state} notes={notes}>
        {content}
      </PinnedView>
    );
  }
  if (holdsNothing) return <Page title={title}>{state}</Page>;

  const usualActions = (
    <>
      <LinkButton to={addressOf('records', { filter })} icon="th" text={t('views.showRecords')} />
      <ExportRecordsButton filter={filter} units={{ priceBasis, currency }} />
    </>
  );
  return (
    <Page
      title={title}
      subject={subject}
      actions={
        <>
          {controls}
          <ViewButtons title={title} watched={{ filter, priceBasis, currency }} />
          {actions?.(filter, { priceBasis, currency }) ?? usualActions}
        </>
      }
    >
      <FilterBar>{unitsMenu}</FilterBar>
      {notes}
      <LockedPeriods filter={shared} />
      {state}
      <Pinnable>{content}</Pinnable>
    </Page>
  );
}

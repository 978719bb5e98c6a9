import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import { watchRulesSchema, type Watched, type WatchEvent } from '../../../contract/analysis/alerts/index.ts';
import { submitCall } from '../../client/api/index.ts';
import { useFilter, withFilter } from '../../client/filter/index.ts';
import { usePagePath } from '../../client/navigation.tsx';
import { useFilterCaption } from '../filter-bar/index.ts';
import { toast } from '../../client/toast.ts';
import { suggestedName, wholeView, withoutDates } from './addresses.ts';
import { NameDialog } from './NameDialog.tsx';
import { eventsFor, WatchDialog } from '../alerts/WatchDialog.tsx';

const USUAL_EVENTS: WatchEvent[] = ['newSupplier', 'lostCustomer', 'priceMove'];

interface ViewDialogProps {
  title: string;
  watched: Watched;
  onClose: () => void;
}

function SaveDialog({ title, onClose }: Omit<ViewDialogProps, 'watched'>) {
  const { t } = useTranslation();
  const path = wholeView(usePagePath(), useLocation().search);
  return (
    <NameDialog
      title={t('boards.saveView')}
      name={suggestedName(title, useFilterCaption(useFilter()))}
      save={(name) => submitCall('saveView', { name, path }).then(() => toast(t('boards.viewSaved')))}
      onClose={onClose}
    />
  );
}

function NewWatchDialog({ title, watched, onClose }: ViewDialogProps) {
  const { t } = useTranslation();
  const shared = withoutDates(useFilter());
  const path = wholeView(usePagePath(), withFilter(useLocation().search, shared));
  const filter = withoutDates(watched.filter);
  const offered = eventsFor(filter);
  const events = offered.length > USUAL_EVENTS.length ? USUAL_EVENTS : offered;
  return (
    <WatchDialog
      title={t('boards.watch.add')}
      filter={filter}
      initial={{ ...watchRulesSchema.parse({ events }), name: suggestedName(title, useFilterCaption(shared)) }}
      save={(form) =>
        submitCall('addWatch', { ...form, ...watched, filter, path }).then(() => toast(t('boards.watch.added')))
      }
      onClose={onClose}
    />
  );
}

/** Save and Watch, in a view's header. */
export function ViewButtons(view: Omit<ViewDialogProps, 'onClose'>) {
  const { t } = useTranslation();
  const [dialog, setDialog] = useState<'save' | 'watch'>();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <Button variant="minimal" icon="bookmark" title={t('boards.saveView')} onClick={() => setDialog('save')} />
      <Button
        variant="minimal"
        icon="notifications-add"
        title={t('boards.watch.add')}
        onClick={() => setDialog('watch')}
      />
      {dialog === 'save' && <SaveDialog title={view.title} onClose={close} />}
      {dialog === 'watch' && <NewWatchDialog {...view} onClose={close} />}
    </>
  );
}

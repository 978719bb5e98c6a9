import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import { watchRulesSchema, type Watched, type WatchEvent } from '../../../contract/analysis/alerts/index.ts';
import { suggestedName, wholeView } from '../../../presentation/boards/addresses.ts';
import { withoutDates } from '../../../presentation/filter/edit.ts';
import { submitCall } from '../../client/api/index.ts';
import { useFilter, withFilter } from '../../client/filter/index.ts';
import { usePagePath } from '../../client/navigation.tsx';
import { toast } from '../../client/toast.ts';
import { useFilterCaption } from '../filter-bar/index.ts';
import { eventsFor, WatchDialog } from './WatchDialog.tsx';

const USUAL_EVENTS: WatchEvent[] = ['newSupplier', 'lostCustomer', 'priceMove'];

interface WatchProps {
  title: string;
  watched: Watched;
}

function NewWatchDialog({ title, watched, onClose }: WatchProps & { onClose: () => void }) {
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

export function WatchButton(view: WatchProps) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="minimal" icon="notifications-add" title={t('boards.watch.add')} onClick={() => setOpen(true)} />
      {isOpen && <NewWatchDialog {...view} onClose={() => setOpen(false)} />}
    </>
  );
}

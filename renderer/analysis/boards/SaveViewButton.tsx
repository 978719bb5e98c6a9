import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import { submitCall } from '../../client/api/index.ts';
import { useFilter } from '../../client/filter/index.ts';
import { usePagePath } from '../../client/navigation.tsx';
import { toast } from '../../client/toast.ts';
import { useFilterCaption } from '../filter-bar/index.ts';
import { suggestedName, wholeView } from '../../../presentation/boards/addresses.ts';
import { NameDialog } from './NameDialog.tsx';

function SaveDialog({ title, onClose }: { title: string; onClose: () => void }) {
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

export function SaveViewButton({ title }: { title: string }) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button variant="minimal" icon="bookmark" title={t('boards.saveView')} onClick={() => setOpen(true)} />
      {isOpen && <SaveDialog title={title} onClose={() => setOpen(false)} />}
    </>
  );
}

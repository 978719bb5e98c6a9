import { Icon } from '@blueprintjs/core';
import { useEffect, useEffectEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { AppError } from '../../../contract/catalogue.ts';
import type { DesktopEventOf } from '../../../contract/desktop/index.ts';
import { usePagePath } from '../../client/navigation.tsx';
import { requireDesktop, useDesktopEvent } from '../../client/desktop-hooks.ts';
import { addPendingFiles } from '../../client/host/index.ts';
import { toastFailure } from '../../client/toast.ts';

const IMPORT_PATH = '/my-database/import';

async function fetchOffered({ url, name, lastModified }: DesktopEventOf<'files'>['files'][number]): Promise<File> {
  try {
    return new File([await (await fetch(url)).blob()], name, { lastModified });
  } catch (error) {
    throw new AppError('cannotReadPath', { path: name, reason: String(error) });
  }
}

const holdsFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

/** Takes files that are dropped anywhere on the window, or that the main process offers, to the import page. */
export function FileDrop() {
  const { t } = useTranslation();
  const [isOver, setOver] = useState(false);
  const isImportPage = usePagePath() === IMPORT_PATH;

  useDesktopEvent('files', ({ files }) => {
    Promise.all(files.map(fetchOffered)).then(addPendingFiles, toastFailure);
  });

  const drop = useEffectEvent((event: DragEvent) => {
    // A page's own drop zone has taken them.
    if (event.defaultPrevented || !holdsFiles(event)) return;
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    const { state, importElsewhere } = requireDesktop();
    if (isImportPage && state().workspace?.kind !== 'sample') addPendingFiles(files);
    else importElsewhere(files);
  });

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const over = (event: DragEvent): void => {
      if (!holdsFiles(event)) return;
      setOver(!event.defaultPrevented);
      event.preventDefault();
    };
    window.addEventListener('dragover', over, { signal });
    window.addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? setOver(false), { signal });
    window.addEventListener('drop', () => setOver(false), { signal, capture: true });
    window.addEventListener('drop', (event) => drop(event), { signal });
    return () => listening.abort();
  }, []);

  if (!isOver) return null;
  return (
    <div className="file-drop">
      <Icon icon="import" size={32} />
      {t('desktop.dropFiles')}
    </div>
  );
}

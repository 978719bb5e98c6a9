import { Alert } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import type { ImportEntry } from '../../../contract/data/imports/index.ts';
import { useAction, useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { toast } from '../../client/toast.ts';

interface UndoDialogProps {
  entry: ImportEntry;
  entries: ImportEntry[];
  onClose: () => void;
}

export function UndoDialog({ entry, entries, onClose }: UndoDialogProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const undo = useAction('undoImport');
  const { data: losses = [], isFetching } = useCall('undoLosses', { id: entry.id });
  const dependents = entries.filter(({ id }) => entry.dependents.includes(id));
  const confirm = async (): Promise<void> => {
    const result = await undo.run({
      id: entry.id,
      withDependents: dependents.length > 0,
      withPurchases: losses.length > 0,
    });
    if (!result) return;
    toast(t('imports.undo.done', { count: result.undone.length }));
    onClose();
  };
  return (
    <Alert
      isOpen
      canEscapeKeyCancel
      icon="undo"
      intent="danger"
      loading={undo.isRunning || isFetching}
      cancelButtonText={t('common.cancel')}
      confirmButtonText={t('imports.undo.confirm', { count: dependents.length + 1 })}
      onCancel={onClose}
      onConfirm={() => void confirm()}
    >
      <p>{t('imports.undo.question', { count: entry.imported, files: entry.files.join(', ') })}</p>
      {entry.replaced > 0 && <p>{t('imports.undo.restores', { count: entry.replaced })}</p>}
      {dependents.length > 0 && (
        <>
          <p>{t('imports.undo.dependents')}</p>
          <ul>
            {dependents.map(({ id, files }) => (
              <li key={id}>{`#${id} ${files.join(', ')}`}</li>
            ))}
          </ul>
        </>
      )}
      {losses.length > 0 && (
        <>
          <p>
            <b>{t('imports.undo.losses', { count: losses.length })}</b>
          </p>
          <ul className="undo-losses">
            {losses.map(({ buyer, title, line, records, left }, index) => (
              <li key={index}>
                {t(left === 0 ? 'imports.undo.losesAll' : 'imports.undo.losesSome', {
                  buyer,
                  line: `${title[locale]} · ${line[locale]}`,
                  records,
                  left,
                })}
              </li>
            ))}
          </ul>
        </>
      )}
    </Alert>
  );
}

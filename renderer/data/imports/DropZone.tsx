import { Button, Icon } from '@blueprintjs/core';
import { useRef, useState, type DragEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { toast } from '../../client/toast.ts';
import { chosenFiles, droppedFiles } from './chosen-files.ts';
import { addFiles } from './wizard.ts';

interface PickButtonProps {
  text: string;
  folder?: boolean;
  primary?: boolean;
  disabled?: boolean;
}

export function PickButton({ text, folder = false, primary = false, disabled }: PickButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        icon={folder ? 'folder-open' : 'document-open'}
        intent={primary ? 'primary' : 'none'}
        text={text}
        disabled={disabled}
        onClick={() => input.current?.click()}
      />
      <input
        ref={input}
        hidden
        multiple
        type="file"
        data-testid={folder ? 'import-folder' : 'import-files'}
        {...(folder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          addFiles(chosenFiles(target.files ?? []));
          target.value = '';
        }}
      />
    </>
  );
}

/** Takes files and folders dropped anywhere on its content. */
export function DropTarget({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const [isOver, setOver] = useState(false);
  const handle = (over: boolean) => (event: DragEvent) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    setOver(over);
    if (event.type !== 'drop') return;
    droppedFiles(event.dataTransfer).then(addFiles, () => toast(t('imports.folderUnreadable'), 'danger'));
  };
  return (
    <div
      className="import-drop-target"
      data-over={isOver}
      onDragOver={handle(true)}
      onDragLeave={handle(false)}
      onDrop={handle(false)}
    >
      {children}
    </div>
  );
}

export function DropZone() {
  const { t } = useTranslation();
  return (
    <div className="import-drop-zone state">
      <span className="state-icon">
        <Icon icon="import" size={20} />
      </span>
      <h2>{t('imports.dropTitle')}</h2>
      <p>{t('imports.dropHint')}</p>
      <div className="state-actions">
        <PickButton primary text={t('imports.chooseFiles')} />
        <PickButton folder text={t('imports.chooseFolder')} />
      </div>
      <p className="import-formats">{t('imports.formats')}</p>
    </div>
  );
}

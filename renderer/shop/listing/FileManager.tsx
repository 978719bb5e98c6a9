import { Button } from '@blueprintjs/core';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { AppError } from '../../../contract/catalogue.ts';
import type { StoredFile } from '../../../contract/platform/kit/index.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { FileButtons } from '../../platform/attachments/index.ts';
import { toastFailure } from '../../client/toast.ts';

interface FileManagerProps {
  files: (StoredFile & { id: string })[];
  addText: string;
  accept?: string;
  maxBytes: number;
  upload: (file: File) => Promise<unknown>;
  remove: (id: string) => Promise<unknown>;
}

/** For staff: the files that come with something, to add to and to delete. */
export function FileManager({ files, addText, accept, maxBytes, upload, remove }: FileManagerProps) {
  const { t } = useTranslation();
  const input = useRef<HTMLInputElement>(null);
  const [isSending, setSending] = useState(false);
  const [doomed, setDoomed] = useState<string>();
  function send(file: File): void {
    if (file.size > maxBytes) {
      toastFailure(new AppError('uploadTooLarge', { megabytes: maxBytes / 1e6 }));
      return;
    }
    setSending(true);
    void upload(file)
      .catch(toastFailure)
      .finally(() => setSending(false));
  }
  return (
    <div className="listing-padded listing-files">
      {files.map((file) => (
        <div key={file.id} className="toolbar">
          <FileButtons files={[file]} />
          <Button
            variant="minimal"
            size="small"
            icon="trash"
            title={t('common.delete')}
            onClick={() => setDoomed(file.id)}
          />
        </div>
      ))}
      <div className="toolbar">
        <Button icon="upload" text={addText} loading={isSending} onClick={() => input.current?.click()} />
      </div>
      <input
        ref={input}
        hidden
        type="file"
        accept={accept}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) send(file);
          target.value = '';
        }}
      />
      {doomed && (
        <Confirm
          title={t('common.delete')}
          subject={files.find(({ id }) => id === doomed)?.name}
          explanation={t('packs.deleteExplained')}
          run={() => remove(doomed)}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </div>
  );
}

import { useTranslation } from 'react-i18next';
import type { StoredFile } from '../../../contract/platform/kit/index.ts';
import { FileButtons } from '../../platform/attachments/index.ts';
import { formatBytes } from '../../client/format.ts';
import { Panel } from '../../ui/Page.tsx';

/** The files that come with something: their names for everyone, and buttons for those who hold it. */
export function FileList({ title, files, isLocked }: { title: string; files: StoredFile[]; isLocked: boolean }) {
  const { t } = useTranslation();
  if (files.length === 0) return null;
  return (
    <Panel title={title} hint={isLocked && t('packs.filesLocked')}>
      <div className="listing-padded toolbar">
        {isLocked ? (
          files.map(({ url, name, bytes }) => (
            <span key={url} className="badge">{`${name} (${formatBytes(bytes)})`}</span>
          ))
        ) : (
          <FileButtons files={files} />
        )}
      </div>
    </Panel>
  );
}

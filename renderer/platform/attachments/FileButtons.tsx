import { Button } from '@blueprintjs/core';
import type { StoredFile } from '../../../contract/platform/kit/index.ts';
import { host } from '../../client/host/index.ts';
import { formatBytes } from '../../client/format.ts';
import { toastFailure } from '../../client/toast.ts';

/** Each saves its file. None opens one, since users sent them. */
export function FileButtons({ files }: { files: StoredFile[] }) {
  return (
    <span className="toolbar">
      {files.map(({ name, url, bytes }) => (
        <Button
          key={url}
          size="small"
          icon="paperclip"
          ellipsizeText
          text={`${name} (${formatBytes(bytes)})`}
          onClick={() => void host.saveFile(url, name).catch(toastFailure)}
        />
      ))}
    </span>
  );
}

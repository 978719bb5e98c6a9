import { Button } from '@blueprintjs/core';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { idSchema } from '../../../contract/core/paging.ts';
import { packLineResource, type PackDetails } from '../../../contract/packs/index.ts';
import { submitCall, uploadFile, useCall } from '../../app/api/index.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { FileButtons } from '../../ui/FileButtons.tsx';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Page } from '../../ui/Page.tsx';
import { useListQuery } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { toastFailure } from '../../ui/toast.ts';
import { RefPicker } from '../kit/index.ts';

function Files({ pack: { productPackageId, files } }: { pack: PackDetails }) {
  const { t } = useTranslation();
  const input = useRef<HTMLInputElement>(null);
  const [isSending, setSending] = useState(false);
  const [doomed, setDoomed] = useState<string>();
  function send(file: File): void {
    setSending(true);
    void uploadFile('uploadPackFile', { productPackageId }, file)
      .catch(toastFailure)
      .finally(() => setSending(false));
  }
  return (
    <div className="pack-padded pack-files">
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
        <Button
          intent="primary"
          icon="upload"
          text={t('packs.addFile')}
          loading={isSending}
          onClick={() => input.current?.click()}
        />
        <LinkButton
          to={`/data-collect/details/${productPackageId}`}
          variant="minimal"
          icon="eye-open"
          text={t('packs.view')}
        />
      </div>
      <input
        ref={input}
        hidden
        type="file"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) send(file);
          target.value = '';
        }}
      />
      {doomed && (
        <Confirm
          title={t('common.delete')}
          explanation={t('packs.deleteExplained')}
          run={() => submitCall('removePackFile', { id: doomed })}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </div>
  );
}

export function PackFilesPage() {
  const { t } = useTranslation();
  const [query, change] = useListQuery();
  const productPackageId = idSchema.safeParse(query.get('packId')).data;
  const call = useCall('packDetails', productPackageId ? { productPackageId } : null, { quiet: true });
  return (
    <Page title={t('packs.filesOfPacks')}>
      <div className="pack-picker">
        <RefPicker
          resource={packLineResource}
          name="packId"
          many={false}
          value={productPackageId ? [productPackageId] : []}
          onChange={([id]) => change({ packId: id?.toString() })}
          labels={{ packId: call.data ? { [call.data.productPackageId]: call.data.name } : {} }}
          input={{ 'aria-label': t('packs.choose') }}
        />
      </div>
      <div className="panel">
        {productPackageId ? (
          <Loaded call={call}>{(pack) => <Files pack={pack} />}</Loaded>
        ) : (
          <EmptyState icon="box" title={t('packs.choose')} />
        )}
      </div>
    </Page>
  );
}

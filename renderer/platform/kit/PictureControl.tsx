import { Button } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { AppError } from '../../../contract/catalogue.ts';
import { MAX_PICTURE_BYTES, pictureUrl } from '../../../contract/platform/kit/index.ts';
import { uploadFile } from '../../client/api/index.ts';
import type { ControlProps } from '../../ui/form/index.ts';
import { toastFailure } from '../../client/toast.ts';

export function PictureControl({
  value,
  onChange,
  input,
}: {
  value: string;
  onChange: (id: string) => void;
  input: ControlProps;
}) {
  const { t } = useTranslation();
  async function upload(file: File): Promise<void> {
    if (file.size > MAX_PICTURE_BYTES) throw new AppError('uploadTooLarge', { megabytes: MAX_PICTURE_BYTES / 1e6 });
    onChange((await uploadFile('uploadPicture', {}, file)).id);
  }
  if (!value)
    return (
      <input
        {...input}
        type="file"
        accept="image/jpeg,image/png"
        onChange={({ target }) => target.files?.[0] && void upload(target.files[0]).catch(toastFailure)}
      />
    );
  return (
    <div className="toolbar">
      <img className="kit-picture" src={pictureUrl(value)} alt="" />
      <Button {...input} variant="minimal" text={t('profile.removePicture')} onClick={() => onChange('')} />
    </div>
  );
}

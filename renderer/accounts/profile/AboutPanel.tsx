import { Button } from '@blueprintjs/core';
import { useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { AppError } from '../../../contract/catalogue.ts';
import { LOCALES } from '../../../contract/core/messages.ts';
import { MAX_AVATAR_BYTES, profileCalls, type User } from '../../../contract/accounts/profile/index.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { submitCall, uploadFile, useAction } from '../../client/api/index.ts';
import { Avatar } from '../../ui/Avatar.tsx';
import { Form, InputField, SelectField, useForm } from '../../ui/form/index.ts';
import { Panel } from '../../ui/Page.tsx';
import { toast, toastFailure } from '../../client/toast.ts';

function Picture({ user }: { user: User }) {
  const { t } = useTranslation();
  const input = useRef<HTMLInputElement>(null);
  const remove = useAction('deleteAvatar');
  const upload = async (file: File): Promise<void> => {
    if (file.size > MAX_AVATAR_BYTES) throw new AppError('uploadTooLarge', { megabytes: MAX_AVATAR_BYTES / 1e6 });
    await uploadFile('uploadAvatar', {}, file);
  };
  return (
    <div className="profile-picture">
      <Avatar url={user.avatar} size={64} />
      <div>
        <div className="toolbar">
          <Button icon="media" text={t('profile.choosePicture')} onClick={() => input.current?.click()} />
          {user.avatar && (
            <Button variant="minimal" text={t('profile.removePicture')} onClick={() => void remove.run({})} />
          )}
        </div>
        <p className="muted">{t('profile.pictureRule')}</p>
      </div>
      <input
        ref={input}
        type="file"
        hidden
        accept="image/jpeg,image/png"
        onChange={({ target }) => {
          if (target.files?.[0]) upload(target.files[0]).catch(toastFailure);
          target.value = '';
        }}
      />
    </div>
  );
}

export function AboutPanel({ user }: { user: User }) {
  const { t } = useTranslation();
  const saved = {
    nickName: user.nickName,
    companyName: user.companyName ?? '',
    department: user.department ?? '',
    locale: user.locale,
  };
  const form = useForm({
    schema: profileCalls.updateProfile.input,
    initial: saved,
    // Only what changed, so that a field that staff left empty does not stand in the way.
    prepare: (typed) =>
      Object.fromEntries(Object.entries(typed).filter(([name, value]) => value !== saved[name as keyof typeof saved])),
    submit: (input) => submitCall('updateProfile', input).then(() => toast(t('form.saved'))),
  });
  const languages = LOCALES.map((value) => ({ value, label: TEXTS.common.languageName[value] }));
  return (
    <Panel title={t('profile.about')} hint={user.userName}>
      <Picture user={user} />
      <Form form={form} action={t('common.save')}>
        <div className="field-pair">
          <InputField label={t('form.fullName')} autoComplete="name" {...form.field('nickName')} />
          <SelectField label={t('profile.mailLanguage')} options={languages} {...form.field('locale')} />
        </div>
        <div className="field-pair">
          <InputField label={t('form.company')} autoComplete="organization" {...form.field('companyName')} />
          <InputField label={t('form.department')} {...form.field('department')} />
        </div>
      </Form>
    </Panel>
  );
}

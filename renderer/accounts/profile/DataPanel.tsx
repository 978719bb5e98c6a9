import { Button } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { toHttpRequest } from '../../../contract/core/request.ts';
import { profileCalls, type User } from '../../../contract/accounts/profile/index.ts';
import { submitCall } from '../../client/api/index.ts';
import { useAppDispatch, userChanged } from '../../client/api/store.ts';
import { host } from '../../client/host/index.ts';
import { FormDialog, InputField, useForm } from '../../ui/form/index.ts';
import { Panel } from '../../ui/Page.tsx';
import { toast, toastFailure } from '../../client/toast.ts';
import { filled, HolderPassword, Row, type DialogProps } from './parts.tsx';

function CloseDialog({ user, onClose }: DialogProps) {
  const { t } = useTranslation();
  const dispatch = useAppDispatch();
  const form = useForm({
    schema: profileCalls.closeAccount.input,
    initial: { userName: '', password: '' },
    prepare: filled,
    async submit(input) {
      await submitCall('closeAccount', input);
      toast(t('profile.data.closed'));
      dispatch(userChanged());
    },
  });
  return (
    <FormDialog
      title={t('profile.data.close')}
      action={t('profile.data.closeForGood')}
      intent="danger"
      form={form}
      onClose={onClose}
    >
      <p>{t('profile.data.closeExplained')}</p>
      <InputField label={t('profile.data.typeName', user)} autoComplete="off" autoFocus {...form.field('userName')} />
      <HolderPassword user={user} {...form.field('password')} />
    </FormDialog>
  );
}

export function DataPanel({ user }: { user: User }) {
  const { t } = useTranslation();
  const [closing, setClosing] = useState(false);
  const save = (): void =>
    void host.saveFile(toHttpRequest(profileCalls.myData, {}).url, 'portolan-my-data.json').catch(toastFailure);
  return (
    <Panel title={t('profile.data.title')}>
      <Row label={t('profile.data.copy')} value={t('profile.data.copyExplained')}>
        <Button icon="download" text={t('profile.data.download')} onClick={save} />
      </Row>
      <Row label={t('profile.data.close')} value={t('profile.data.closeBriefly')}>
        <Button intent="danger" variant="outlined" text={t('profile.data.close')} onClick={() => setClosing(true)} />
      </Row>
      {closing && <CloseDialog user={user} onClose={() => setClosing(false)} />}
    </Panel>
  );
}

import { Dialog, DialogBody } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { useCommand, usePanel } from '../../client/desktop-hooks.ts';
import { OneFieldForm } from './OneFieldForm.tsx';

const EXAMPLE = 'https://trade.example.com';

function ConnectForm({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  const connect = useCommand('connectPlatform');
  const submit = async (address: string): Promise<boolean> => {
    const isDone = await connect.run({ address, newWindow: true });
    if (isDone) onDone();
    return isDone;
  };
  return (
    <OneFieldForm
      label={t('workspaces.address')}
      hint={t('workspaces.addressHint')}
      placeholder={EXAMPLE}
      maxLength={4000}
      button={t('workspaces.connect')}
      state={connect}
      onSubmit={submit}
    />
  );
}

export function ConnectDialog() {
  const { t } = useTranslation();
  const panel = usePanel('connect');
  return (
    <Dialog {...panel} icon="cloud" title={t('workspaces.connectTitle')} className="desktop-dialog">
      <DialogBody>
        <ConnectForm onDone={panel.onClose} />
      </DialogBody>
    </Dialog>
  );
}

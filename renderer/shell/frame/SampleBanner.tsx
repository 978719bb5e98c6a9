import { Button, Icon, MenuItem } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { host } from '../../client/host/index.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { useAction, useCall } from '../../client/api/index.ts';
import { useUserInfo } from '../../client/session.ts';
import { useSignedIn } from '../../client/use-signed-in.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';

function SampleTools() {
  const { t } = useTranslation();
  const accounts = useCall('sampleAccounts', {}, { quiet: true }).data ?? [];
  const current = useUserInfo().data?.user.userName;
  const switchTo = useAction('sampleSignIn');
  const signedIn = useSignedIn();
  return (
    <>
      <MenuButton size="small" text={t('sample.switchAccount')}>
        {accounts.map(({ userName, nickName }) => (
          <MenuItem
            key={userName}
            icon={userName === current ? 'tick' : 'blank'}
            text={nickName}
            onClick={() => void switchTo.run({ userName }).then((signIn) => signIn && signedIn(signIn))}
          />
        ))}
      </MenuButton>
      <Button
        size="small"
        variant="minimal"
        text={t('sample.inbox')}
        onClick={() => host.openWindow('/sample-inbox')}
      />
    </>
  );
}

export function SampleBanner() {
  const { t } = useTranslation();
  const info = useWorkspaceInfo();
  if (!info?.sandbox) return null;
  return (
    <aside className="sample-banner">
      <Icon icon="lab-test" size={12} />
      {info.sample ? t('frame.sampleBanner') : t('frame.sandboxBanner')}
      {info.sampleTools && <SampleTools />}
    </aside>
  );
}

import { useTranslation } from 'react-i18next';
import { useUserInfo } from '../../client/session.ts';
import { Page } from '../../ui/Page.tsx';
import { AboutPanel } from './AboutPanel.tsx';
import { DataPanel } from './DataPanel.tsx';
import { MembershipPanel } from './MembershipPanel.tsx';
import { SecurityPanel } from './SecurityPanel.tsx';
import { TokensPanel } from './TokensPanel.tsx';

export function ProfilePage() {
  const { t } = useTranslation();
  const info = useUserInfo().data;
  const user = info?.user;
  return (
    <Page title={t('profile.title')}>
      {info && user && (
        <div className="profile" key={user.userId}>
          <div>
            <AboutPanel user={user} />
            <MembershipPanel info={info} />
            <DataPanel user={user} />
          </div>
          <div>
            <SecurityPanel user={user} />
            <TokensPanel user={user} />
          </div>
        </div>
      )}
    </Page>
  );
}

import { Tab, Tabs } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useCall } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { withLocale } from '../../../contract/core/locale-path.ts';
import { AppLink } from '../../client/navigation.tsx';
import { returnPath } from '../../client/remembered.ts';
import { useUserInfo } from '../../client/session.ts';
import { Redirect } from '../../client/Redirect.tsx';
import { useDocumentTitle } from '../../ui/Page.tsx';
import { tabPanel } from '../../ui/tab-panel.ts';
import { EmailSignIn, LinkSignIn, PhoneSignIn } from './code-sign-in.tsx';
import { PasswordSignIn } from './PasswordSignIn.tsx';
import { useFinish } from './SecondStep.tsx';
import { SsoButton } from './SsoButton.tsx';

const FORMS = { password: PasswordSignIn, email: EmailSignIn, phone: PhoneSignIn, link: LinkSignIn };
type Way = keyof typeof FORMS;

export function SignInPage() {
  const { t } = useTranslation();
  const locale = useLocale();
  const user = useUserInfo();
  const offered = useCall('signInWays', {}).data;
  const [way, setWay] = useState<Way>('password');
  const { finish, secondStep } = useFinish();
  useDocumentTitle(t('auth.signIn'));

  if (user.data && !user.failure) return <Redirect to={withLocale(returnPath.read(), locale)} />;
  if (secondStep) return secondStep;

  const ways = (Object.keys(FORMS) as Way[]).filter((one) =>
    one === 'email' || one === 'phone' ? offered?.[one] : true,
  );
  const WayForm = FORMS[way];
  return (
    <div className="auth">
      <h1>{t('auth.signIn')}</h1>
      <Tabs id="ways" selectedTabId={way} onChange={(id) => setWay(id as Way)}>
        {ways.map((one) => (
          <Tab key={one} id={one} title={t(`auth.ways.${one}`)} />
        ))}
      </Tabs>
      <div {...tabPanel('ways', way)}>
        <WayForm finish={finish} />
      </div>
      <SsoButton finish={finish} />
      <p className="auth-links">
        {(offered?.email || offered?.phone) && <AppLink to="/reset-password">{t('auth.forgot')}</AppLink>}
        {offered?.email && <AppLink to="/register">{t('auth.createAccount')}</AppLink>}
      </p>
    </div>
  );
}

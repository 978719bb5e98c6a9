import { MenuItem, type IconName } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { LOCALES } from '../../../contract/core/messages.ts';
import { TEXTS } from '../../../contract/texts/index.ts';
import { DesktopBar } from '../desktop/index.ts';
import { host, type Preferences } from '../../client/host/index.ts';
import logo from '../../ui/logo.svg';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { useAppSelector } from '../../client/api/store.ts';
import { useThemePreference } from '../../client/theme.ts';
import { useWorkspaceInfo } from '../../client/workspace.ts';
import { AccountMenu } from './AccountMenu.tsx';
import { MessageBell } from './MessageBell.tsx';
import { CartLink } from './ShopNav.tsx';

const THEMES = ['light', 'dark', 'system'] as const;
const THEME_ICONS: Record<Preferences['theme'], IconName> = { light: 'flash', dark: 'moon', system: 'contrast' };

export function PreferenceMenus() {
  const { t } = useTranslation();
  const locale = useLocale();
  const theme = useThemePreference();
  return (
    <>
      <MenuButton icon="translate" label={t('frame.language')}>
        {LOCALES.map((option) => (
          <MenuItem
            key={option}
            icon={option === locale ? 'tick' : 'blank'}
            text={TEXTS.common.languageName[option]}
            onClick={() => host.setPreferences({ locale: option })}
          />
        ))}
      </MenuButton>
      <MenuButton icon={THEME_ICONS[theme]} label={t('frame.theme')}>
        {THEMES.map((option) => (
          <MenuItem
            key={option}
            icon={option === theme ? 'tick' : 'blank'}
            text={t(`frame.themes.${option}`)}
            onClick={() => host.setPreferences({ theme: option })}
          />
        ))}
      </MenuButton>
    </>
  );
}

export function TopBar() {
  const { t } = useTranslation();
  const hasAccounts = useWorkspaceInfo()?.accounts;
  const isSignedIn = useAppSelector(({ frame }) => frame.signedIn);
  return (
    <header className="top-bar">
      <AppLink to="/" className="brand">
        <img src={logo} alt="" width={24} height={24} />
        {t('common.appName')}
      </AppLink>
      <div className="top-bar-middle">{host.kind === 'desktop' && <DesktopBar />}</div>
      {hasAccounts && isSignedIn && <CartLink />}
      {isSignedIn && <MessageBell always={hasAccounts === true} />}
      <PreferenceMenus />
      {hasAccounts && <AccountMenu />}
    </header>
  );
}

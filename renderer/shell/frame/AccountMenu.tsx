import { Button, Menu, MenuDivider, MenuItem, PopoverNext } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { host } from '../../client/host/index.ts';
import { Avatar } from '../../ui/Avatar.tsx';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { focusFirstItem, moveMenuFocus } from '../../ui/MenuButton.tsx';
import { useAction } from '../../client/api/index.ts';
import { useAppNavigate, usePagePath } from '../../client/navigation.tsx';
import { useUserInfo } from '../../client/session.ts';
import { signedOut, useAppDispatch, userChanged } from '../../client/api/store.ts';

export function AccountMenu() {
  const { t } = useTranslation();
  const dispatch = useAppDispatch();
  const navigate = useAppNavigate();
  const path = usePagePath();
  const { data, failure } = useUserInfo();
  const logout = useAction('logout');
  const ssoLogout = useAction('ssoLogout');
  if (!data)
    return failure && path !== '/sign-in' && <LinkButton to="/sign-in" intent="primary" text={t('auth.signIn')} />;

  const { user, signedInBySso } = data;
  const signOut = async (): Promise<void> => {
    if ((await logout.run({})) === undefined) return;
    dispatch(userChanged());
    dispatch(signedOut());
  };
  // Only the token goes: what the user chose on this computer is there for their next sign-in.
  const signOutAtProvider = async (): Promise<void> => {
    const answer = await ssoLogout.run({});
    if (answer) location.assign(answer.url ?? '/sign-in');
  };
  const menu = (
    <Menu onKeyDown={moveMenuFocus}>
      <MenuDivider title={user.email ?? user.userName} />
      <MenuItem icon="id-number" text={t('profile.title')} onClick={() => navigate('/personal-information')} />
      <MenuItem icon="log-out" text={t('auth.signOut')} onClick={() => void signOut()} />
      {signedInBySso && host.kind === 'browser' && (
        <MenuItem icon="blank" text={t('auth.signOutAtProvider')} onClick={() => void signOutAtProvider()} />
      )}
    </Menu>
  );
  return (
    <PopoverNext content={menu} placement="bottom-end" arrow={false} animation="minimal" onOpened={focusFirstItem}>
      <Button
        className="account-button"
        variant="minimal"
        icon={<Avatar url={user.avatar} size={22} />}
        endIcon="caret-down"
        text={user.nickName}
        ellipsizeText
      />
    </PopoverNext>
  );
}

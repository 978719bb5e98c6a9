import { Button } from '@blueprintjs/core';
import { useState, type ComponentType } from 'react';
import { useTranslation } from 'react-i18next';
import type { User } from '../../../contract/accounts/profile/index.ts';
import { useAction, useCall, type Output } from '../../client/api/index.ts';
import { LinkButton } from '../../ui/LinkButton.tsx';
import { Panel } from '../../ui/Page.tsx';
import { ConfirmEmailDialog, ConfirmPhoneDialog, EmailDialog, PhoneDialog } from './contact-dialogs.tsx';
import { Row, type DialogProps } from './parts.tsx';
import { PasswordDialog, TotpOffDialog, TotpOnDialog } from './security-dialogs.tsx';

export function SecurityPanel({ user }: { user: User }) {
  const { t } = useTranslation();
  const offered = useCall('signInWays', {}).data;
  const beginTotp = useAction('beginTotp');
  const [open, setOpen] = useState<{ Dialog: ComponentType<DialogProps> }>();
  const [totpKey, setTotpKey] = useState<Output<'beginTotp'>>();
  const opener = (Dialog: ComponentType<DialogProps>, text = t('profile.change')) => (
    <Button text={text} onClick={() => setOpen({ Dialog })} />
  );
  const mayConfirmEmail = Boolean(offered?.email && user.email && !user.emailVerified);
  const mayConfirmPhone = Boolean(offered?.phone && user.phone && !user.phoneVerified);
  const stated = (contact: string | null, isUnconfirmed: boolean): string =>
    isUnconfirmed ? t('profile.unconfirmed', { contact }) : (contact ?? t('profile.notSet'));

  return (
    <Panel title={t('profile.security')}>
      <Row label={t('form.email')} value={stated(user.email, mayConfirmEmail)}>
        {mayConfirmEmail && opener(ConfirmEmailDialog, t('profile.confirm'))}
        {offered?.email && opener(EmailDialog)}
      </Row>
      <Row label={t('form.phone')} value={stated(user.phone, mayConfirmPhone)}>
        {mayConfirmPhone && opener(ConfirmPhoneDialog, t('profile.confirm'))}
        {opener(PhoneDialog)}
      </Row>
      <Row label={t('form.password')} value={user.hasPassword ? '••••••••' : t('profile.notSet')}>
        {user.hasPassword ? (
          opener(PasswordDialog)
        ) : (
          <LinkButton to="/initialize-password" text={t('auth.firstPassword')} />
        )}
      </Row>
      <Row label={t('profile.totp.title')} value={user.totpEnabled ? t('profile.totp.on') : t('profile.totp.off')}>
        {user.totpEnabled ? (
          opener(TotpOffDialog, t('profile.totp.turnOff'))
        ) : (
          <Button
            text={t('profile.totp.setUp')}
            loading={beginTotp.isRunning}
            onClick={() => void beginTotp.run({}).then(setTotpKey)}
          />
        )}
      </Row>
      {open && <open.Dialog user={user} onClose={() => setOpen(undefined)} />}
      {totpKey && <TotpOnDialog user={user} totpKey={totpKey} onClose={() => setTotpKey(undefined)} />}
    </Panel>
  );
}

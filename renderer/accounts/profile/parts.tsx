import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { User } from '../../../contract/accounts/profile/index.ts';
import { PasswordField, type Binding } from '../../ui/form/index.ts';

export interface DialogProps {
  user: User;
  onClose: () => void;
}

/** One fact about the account, and the button that changes it. */
export function Row({ label, value, children }: { label: string; value: ReactNode; children?: ReactNode }) {
  return (
    <div className="profile-row" role="group" aria-label={label}>
      <div>
        <h3>{label}</h3>
        <p className="muted">{value}</p>
      </div>
      {children && <div className="toolbar">{children}</div>}
    </div>
  );
}

/** An account without a password is not asked for one. */
export function HolderPassword({ user, ...field }: { user: User } & Binding<string>) {
  const { t } = useTranslation();
  return user.hasPassword && <PasswordField label={t('form.currentPassword')} {...field} />;
}

/** Leaves out what was not filled in, which the server takes as not given. */
export function filled(values: object): object {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ''));
}

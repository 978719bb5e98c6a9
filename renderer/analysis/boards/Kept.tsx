import { Button, Icon, type IconName } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { AppLink } from '../../client/navigation.tsx';
import { Confirm } from '../../ui/Confirm.tsx';

interface KeptProps {
  name: string;
  address: string;
  detail: string;
  editor: (onClose: () => void) => ReactNode;
  remove: () => Promise<unknown>;
}

export function Kept({ name, address, detail, editor, remove }: KeptProps) {
  const { t } = useTranslation();
  const [dialog, setDialog] = useState<'edit' | 'remove'>();
  const close = (): void => setDialog(undefined);
  return (
    <div className="kept">
      <div>
        <AppLink to={address}>{name}</AppLink>
        <p className="muted">{detail}</p>
      </div>
      <Button variant="minimal" icon="edit" title={t('boards.edit', { name })} onClick={() => setDialog('edit')} />
      <Button variant="minimal" icon="trash" title={t('boards.remove', { name })} onClick={() => setDialog('remove')} />
      {dialog === 'edit' && editor(close)}
      {dialog === 'remove' && (
        <Confirm
          title={t('common.delete')}
          explanation={t('boards.removeExplained', { name })}
          run={remove}
          onClose={close}
        />
      )}
    </div>
  );
}

/** Shows the button that fills an empty list. */
export function Hint({ icon, text }: { icon: IconName; text: string }) {
  return (
    <p className="kept muted">
      <Icon icon={icon} /> {text}
    </p>
  );
}

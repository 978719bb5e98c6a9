import { MenuDivider, MenuItem } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Role } from '../../../contract/analysis/indicators/index.ts';
import type { Shortlist } from '../../../contract/analysis/sourcing/index.ts';
import { shortened } from '../../../presentation/chart/index.ts';
import { submitCall, useAction } from '../../client/api/index.ts';
import { useFilter } from '../../client/filter/index.ts';
import { toast } from '../../client/toast.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { useScope } from '../panels/index.ts';
import { NameDialog } from './NameDialog.tsx';

interface ShortlistButtonProps {
  companies: string[];
  role: Role;
  lists: Shortlist[];
  /** Without it, the button is an icon. */
  text?: string;
}

/** Puts companies on one of the user's lists of that role, or on a new one for the present market. */
export function ShortlistButton({ companies, role, lists, text }: ShortlistButtonProps) {
  const { t } = useTranslation();
  const filter = useFilter();
  const { caption } = useScope();
  const add = useAction('addToShortlist');
  const [isNaming, setNaming] = useState(false);
  const own = lists.filter((list) => list.role === role);
  const holdsAll = (list: Shortlist): boolean =>
    companies.every((company) => list.companies.some(({ name }) => name === company));
  const added = (list: string): void => toast(t('sourcing.added', { list }));
  return (
    <>
      <MenuButton
        size="small"
        icon={own.some(holdsAll) ? 'tick-circle' : 'bookmark'}
        text={text}
        label={text ? undefined : t('sourcing.shortlistOne', { company: companies[0] })}
      >
        {own.map((list) => (
          <MenuItem
            key={list.id}
            icon={holdsAll(list) ? 'tick' : 'blank'}
            text={shortened(list.name, 40)}
            disabled={holdsAll(list)}
            onClick={() => void add.run({ id: list.id, companies }).then((done) => done === null && added(list.name))}
          />
        ))}
        {own.length > 0 && <MenuDivider />}
        <MenuItem icon="plus" text={t('sourcing.newList')} onClick={() => setNaming(true)} />
      </MenuButton>
      {isNaming && (
        <NameDialog
          title={t('sourcing.newList')}
          initial={shortened(caption || t(`sourcing.roles.${role}`), 70)}
          save={(name) => submitCall('createShortlist', { name, role, filter, companies }).then(() => added(name))}
          onClose={() => setNaming(false)}
        />
      )}
    </>
  );
}

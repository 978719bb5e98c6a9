import { Icon, MenuDivider, MenuItem } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { LINK_GROUPS, type LinkGroup } from '../../../contract/desktop/index.ts';
import { isViewPath, useFilter } from '../../client/filter/index.ts';
import { usePagePath } from '../../client/navigation.tsx';
import { order, useDesktopState } from '../../client/desktop-hooks.ts';
import { MenuButton } from '../../ui/MenuButton.tsx';
import { linkedPartOf } from './linked-filter.ts';

export function LinkGroupButton() {
  const { t } = useTranslation();
  const current = useDesktopState('linkGroup');
  const filter = useFilter();
  const isView = isViewPath(usePagePath());
  const join = (group: LinkGroup | null): void =>
    order('joinLinkGroup', { group, filter: isView ? linkedPartOf(filter) : null });
  return (
    <span className="link-group" data-link-group={current ?? undefined}>
      <MenuButton icon="link" label={t('desktop.link')} text={current && t(`desktop.colours.${current}`)}>
        <MenuDivider title={t('desktop.link')} />
        <li className="link-group-hint muted" role="none">
          {t('desktop.linkHint')}
        </li>
        {LINK_GROUPS.map((group) => (
          <MenuItem
            key={group}
            icon={<span className="link-group-dot" data-link-group={group} />}
            text={t(`desktop.colours.${group}`)}
            labelElement={group === current && <Icon icon="tick" />}
            onClick={() => join(group)}
          />
        ))}
        <MenuItem icon="unlink" text={t('desktop.unlink')} disabled={!current} onClick={() => join(null)} />
      </MenuButton>
    </span>
  );
}

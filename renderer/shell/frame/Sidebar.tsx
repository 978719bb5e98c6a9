import { Button, Icon, type IconName } from '@blueprintjs/core';
import { useState, useSyncExternalStore } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router';
import type { MenuRoute } from '../../../contract/platform/system/index.ts';
import { roveDown } from '../../ui/roving-focus.ts';
import { useMediaQuery } from '../../ui/use-media-query.ts';
import { useCall } from '../../client/api/index.ts';
import { carriedSearch, isViewPath, takesFilter } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink, UNCHOSEN, usePagePath } from '../../client/navigation.tsx';
import { sidebarSet, useAppDispatch, useAppSelector } from '../../client/api/store.ts';

function pagesOf(folder: MenuRoute): { path: string; title: string; icon: IconName }[] {
  const pages = folder.children?.map((child) => ({
    ...child,
    path: child.path.startsWith('/') ? child.path : `${folder.path.replace(/\/$/, '')}/${child.path}`,
  }));
  return (pages ?? [folder]).flatMap(({ path, hidden, meta }) =>
    meta && !hidden ? [{ path, title: meta.title, icon: meta.icon as IconName }] : [],
  );
}

const bringIntoView = (link: HTMLElement | null): void => link?.scrollIntoView({ block: 'nearest' });

/** As in frame.css: a row, and the bars above and below the menu with its own button. */
const [ROW_HEIGHT, AROUND] = [25, 136];

function onResize(tell: () => void): () => void {
  window.addEventListener('resize', tell);
  return () => window.removeEventListener('resize', tell);
}
const rowsInSight = (): number => Math.floor((window.innerHeight - AROUND) / ROW_HEIGHT);

/** The names of the open folders: those that `wanted` opens, and then as many of the usual ones as there is room for. */
function openFolders(folders: MenuRoute[], wanted: (folder: MenuRoute) => boolean | undefined, rows: number): string[] {
  const open = folders.filter((folder) => !folder.children || wanted(folder));
  let room = rows - folders.length - open.flatMap(({ children = [] }) => children).length;
  for (const folder of folders.filter((one) => one.alwaysShow && wanted(one) === undefined)) {
    room -= pagesOf(folder).length;
    if (room >= 0) open.push(folder);
  }
  return open.map(({ name }) => name);
}

export function Sidebar() {
  const { t } = useTranslation();
  const dispatch = useAppDispatch();
  const narrow = useMediaQuery('(max-width: 992px)');
  const collapsed = useAppSelector(({ frame }) => frame.sidebarCollapsed) ?? narrow;
  const menu = useCall('getRouters', { locale: useLocale() });
  const folders = menu.data?.filter(({ hidden }) => !hidden) ?? [];

  const here = usePagePath().replace(/^\/my-database$/, '/my-database/my-product');
  const { search } = useLocation();
  const carried = isViewPath(here) ? carriedSearch(search) : '';
  const current = folders
    .flatMap(pagesOf)
    .filter(({ path }) => `${here}/`.startsWith(`${path}/`))
    .sort((a, b) => b.path.length - a.path.length)[0];
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  const wanted = (folder: MenuRoute): boolean | undefined =>
    toggled[folder.name] ?? (pagesOf(folder).some(({ path }) => path === current?.path) || undefined);
  const open = openFolders(folders, wanted, useSyncExternalStore(onResize, rowsInSight));
  const isOpen = ({ name }: MenuRoute): boolean => open.includes(name);

  return (
    <nav className="sidebar" data-collapsed={collapsed || undefined} aria-label={t('frame.menu')}>
      <div ref={roveDown} className="sidebar-folders">
        {menu.failure && <Button variant="minimal" icon="refresh" title={t('common.retry')} onClick={menu.refetch} />}
        {folders.map((folder) => (
          <section key={folder.name}>
            {folder.meta && folder.children && (
              <button
                type="button"
                className="sidebar-folder"
                title={collapsed ? folder.meta.title : undefined}
                aria-expanded={isOpen(folder)}
                onClick={() => setToggled({ ...toggled, [folder.name]: !isOpen(folder) })}
              >
                <Icon icon={folder.meta.icon as IconName} />
                <span className="sidebar-title">{folder.meta.title}</span>
              </button>
            )}
            {pagesOf(folder).map(({ path, title, icon }) => (
              <AppLink
                key={path}
                hidden={!isOpen(folder)}
                state={isViewPath(path) && !isViewPath(here) ? UNCHOSEN : undefined}
                to={takesFilter(path) ? path + carried : path}
                title={collapsed ? title : undefined}
                ref={path === current?.path ? bringIntoView : undefined}
                aria-current={path === current?.path ? 'page' : undefined}
              >
                <Icon icon={icon} />
                <span className="sidebar-title ellipsis">{title}</span>
              </AppLink>
            ))}
          </section>
        ))}
      </div>
      <Button
        className="sidebar-toggle"
        size="small"
        variant="minimal"
        icon={collapsed ? 'double-chevron-right' : 'double-chevron-left'}
        aria-label={collapsed ? t('frame.expandMenu') : t('frame.collapseMenu')}
        onClick={() => dispatch(sidebarSet(!collapsed))}
      />
    </nav>
  );
}

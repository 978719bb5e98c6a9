import type { IconName } from '@blueprintjs/core';
import { useTranslation } from 'react-i18next';
import { ACTION_NAMES, ACTIONS, type Action } from '../../../contract/desktop/index.ts';
import type { Suggestion } from '../../../contract/analysis/views/index.ts';
import { fieldLabel, keyLabel } from '../../../contract/trade/labels.ts';
import { useCall } from '../../client/api/index.ts';
import { takesFilter, viewAddress } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { order, useDesktopState } from '../../client/desktop-hooks.ts';
import { useDebounced } from '../../ui/use-debounced.ts';
import { useWorkspaceName, WORKSPACE_ICONS } from '../workspaces/index.ts';

export const MAX_TYPED = 200;

export interface Entry {
  id: string;
  icon: IconName;
  text: string;
  /** What kind of thing it is. */
  kind: string;
  /** Also matched against what is typed. */
  alias?: string;
  action?: Action;
  /** A page to go to, or something to do. */
  target: string | (() => void);
  /** Whether the page opens with the present filter. */
  carriesFilter?: boolean;
}

interface Fetched {
  entries: Entry[];
  isFetching: boolean;
}

function useViews(hasWorkspace: boolean): Fetched {
  const { t } = useTranslation();
  const locale = useLocale();
  const { data: folders = [], isFetching } = useCall('getRouters', hasWorkspace ? { locale } : null, { quiet: true });
  const entries = folders.flatMap((folder) =>
    (folder.children ?? []).flatMap(({ path, name, hidden, meta }) => {
      if (hidden || !meta) return [];
      const page = path.startsWith('/') ? path : `${folder.path}/${path}`;
      return {
        id: page,
        icon: meta.icon as IconName,
        text: meta.title,
        alias: name,
        kind: t('desktop.view'),
        target: page,
        carriesFilter: takesFilter(page),
      };
    }),
  );
  return { entries, isFetching };
}

function useKept(hasWorkspace: boolean): Fetched {
  const { t } = useTranslation();
  const { data: views = [], isFetching } = useCall('savedViews', hasWorkspace ? {} : null, { quiet: true });
  const kind = t('boards.savedView');
  const entries = views.map(({ viewId, name, path }): Entry => ({
    id: `saved ${viewId}`,
    icon: 'bookmark',
    text: name,
    kind,
    target: path,
  }));
  return { entries, isFetching };
}

function useCommands(): Entry[] {
  const { t } = useTranslation();
  const locale = useLocale();
  const nameOf = useWorkspaceName();
  const workspaces = useDesktopState('workspaces').map((workspace): Entry => ({
    id: `workspace ${workspace.id}`,
    icon: WORKSPACE_ICONS[workspace.kind],
    text: nameOf(workspace),
    kind: t('desktop.workspace'),
    target: () => order('openWorkspace', { id: workspace.id, newWindow: true }),
  }));
  const layouts = useDesktopState('layouts').map(({ name }): Entry => ({
    id: `layout ${name}`,
    icon: 'grid-view',
    text: name,
    kind: t('desktop.layout'),
    target: () => order('openLayout', { name }),
  }));
  const actions = ACTION_NAMES.filter((action) => action !== 'palette').map((action): Entry => ({
    id: action,
    icon: 'chevron-right',
    text: ACTIONS[action].label[locale],
    alias: ACTIONS[action].label.en,
    kind: '',
    action,
    target: () => order('runAction', { action }),
  }));
  return [...layouts, ...workspaces, ...actions];
}

function addressOf({ field, key }: Suggestion): string {
  if (field === 'company') return viewAddress('company', '', { params: { name: key } });
  return viewAddress('trend', '', { filter: { include: { [field]: [key] } } });
}

/** The views and commands that match what was typed, then the products, companies and countries in the data. */
export function usePaletteEntries(typed: string): { entries: Entry[]; isSearching: boolean } {
  const locale = useLocale();
  const hasWorkspace = useDesktopState('workspace') !== null;
  const words = typed.toLowerCase().split(/\s+/);
  const views = useViews(hasWorkspace);
  const kept = useKept(hasWorkspace);
  const known = [...views.entries, ...kept.entries, ...useCommands()].filter(({ text, alias = '' }) =>
    words.every((word) => `${text} ${alias}`.toLowerCase().includes(word)),
  );

  const text = useDebounced(typed);
  const { data, dataInput, failure } = useCall(
    'suggest',
    hasWorkspace && text
      ? { text, fields: ['hs', 'product', 'company', 'partner'], limitPerField: 5, byName: 'all' }
      : null,
    { quiet: true },
  );
  const isCurrent = dataInput?.text === typed;
  const found = (isCurrent ? (data ?? []) : []).map((suggestion): Entry => ({
    id: `${suggestion.field} ${suggestion.key}`,
    icon: suggestion.field === 'company' ? 'office' : suggestion.field === 'partner' ? 'globe' : 'cube',
    text: [keyLabel(suggestion.field, suggestion.key, locale), suggestion.name?.[locale]].filter(Boolean).join(' · '),
    kind: fieldLabel(suggestion.field, locale),
    target: addressOf(suggestion),
  }));
  const isSuggesting = hasWorkspace && typed !== '' && !isCurrent && !(failure && text === typed);
  return { entries: [...known, ...found], isSearching: isSuggesting || views.isFetching || kept.isFetching };
}

import { createContext, useEffect, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useTranslation } from 'react-i18next';
import type { Pin } from '../../../contract/analysis/boards/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { AppLink } from '../../client/navigation.tsx';
import { PanelDrawing, PlainPanel, type PanelProps } from '../../ui/Page.tsx';

interface Pinned {
  pin: Pin;
  /** The view under the board's shared filter. */
  address: string;
  menu: ReactNode;
}

/** Set while a view is drawn as a tile of a board. */
export const PinnedContext = createContext<Pinned | null>(null);

function chosenTitle(view: Element, { title, place, panels }: Pin, isTranslated: boolean): string | undefined {
  const titles = [...view.querySelectorAll<HTMLElement>('[data-panel]')].map(({ dataset }) => dataset.panel);
  if (titles.includes(title)) return title;
  return isTranslated || titles.length === panels ? titles[place] : undefined;
}

interface PinnedViewProps extends Pinned {
  /** Names the view and its records. */
  source: string;
  /** Why the view has nothing to draw, if so. */
  state: ReactNode;
  notes: ReactNode;
  children: ReactNode;
}

/** Runs a view out of sight, and shows only the pinned one of its panels. So any view's panels can be tiles. */
export function PinnedView({ pin, address, menu, source, state, notes, children }: PinnedViewProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [view, setView] = useState<HTMLElement | null>(null);
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  const [chosen, setChosen] = useState<string | undefined>(pin.title);
  useEffect(() => {
    if (!view) return undefined;
    const choose = (): void => setChosen(chosenTitle(view, pin, pin.locale !== locale));
    const observer = new MutationObserver(choose);
    observer.observe(view, { subtree: true, childList: true, attributeFilter: ['data-panel'] });
    choose();
    return () => observer.disconnect();
  }, [view, pin, locale]);

  // A panel's own controls would write to the board's address, so they stay in the view.
  const draw = (panel: PanelProps): ReactNode => (
    <span data-panel={panel.title}>
      {slot && panel.title === chosen && createPortal(<PlainPanel {...panel} actions={null} />, slot)}
    </span>
  );
  return (
    <>
      <header>
        <AppLink to={address} className="ellipsis" title={source}>
          {source}
        </AppLink>
        {menu}
      </header>
      <div ref={setView} hidden>
        <PanelDrawing value={draw}>{children}</PanelDrawing>
      </div>
      <div ref={setSlot} className="board-slot" />
      <div className="panel board-vacant">
        {state ?? <p className="state muted">{t('boards.vacant', { title: pin.title })}</p>}
      </div>
      {notes}
    </>
  );
}

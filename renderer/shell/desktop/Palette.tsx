import { Dialog, Icon, InputGroup } from '@blueprintjs/core';
import { useEffect, useEffectEvent, useId, useRef, useState, type KeyboardEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { useAppNavigate } from '../../client/navigation.tsx';
import { usePanel } from '../../client/desktop-hooks.ts';
import { carriedSearch } from '../../client/filter/index.ts';
import { host } from '../../client/host/index.ts';
import { useFirstFocus } from '../../ui/use-first-focus.ts';
import { Keys } from './Keys.tsx';
import { MAX_TYPED, usePaletteEntries, type Entry } from './palette-entries.ts';

function PaletteBody({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const navigate = useAppNavigate();
  const listId = useId();
  const input = useFirstFocus();
  const [text, setText] = useState('');
  const [highlighted, setHighlighted] = useState(0);
  const { entries, isSearching } = usePaletteEntries(text.trim());
  const active = Math.min(highlighted, entries.length - 1);
  // An Enter that comes before any entry takes the first one when the search ends.
  const earlyEnter = useRef<{ inNewWindow: boolean }>(null);

  const choose = ({ target, carriesFilter }: Entry, inNewWindow: boolean): void => {
    earlyEnter.current = null;
    onClose();
    if (typeof target !== 'string') {
      target();
      return;
    }
    // Read now: what the router's hooks tell may still be the filter before the last change.
    const address = carriesFilter ? target + carriedSearch(location.search) : target;
    if (inNewWindow) host.openWindow(address);
    else navigate(address);
  };

  const onSearched = useEffectEvent(() => {
    if (earlyEnter.current && entries[0]) choose(entries[0], earlyEnter.current.inNewWindow);
    earlyEnter.current = null;
  });
  useEffect(() => {
    if (!isSearching) onSearched();
  }, [isSearching]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    const entry = entries[active];
    const inNewWindow = event.ctrlKey || event.metaKey;
    earlyEnter.current = event.key === 'Enter' && !entry && isSearching ? { inNewWindow } : null;
    if (!entry) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      const next = (active + step + entries.length) % entries.length;
      setHighlighted(next);
      document.getElementById(`${listId}-${next}`)?.scrollIntoView({ block: 'nearest' });
    } else if (event.key === 'Enter') choose(entry, inNewWindow);
    else return;
    event.preventDefault();
  };

  return (
    <>
      <InputGroup
        inputRef={input}
        size="large"
        leftIcon="search"
        role="combobox"
        aria-label={t('desktop.goTo')}
        aria-expanded
        aria-controls={listId}
        aria-activedescendant={`${listId}-${active}`}
        placeholder={t('desktop.palettePlaceholder')}
        maxLength={MAX_TYPED}
        value={text}
        onValueChange={(typed) => {
          earlyEnter.current = null;
          setText(typed);
          setHighlighted(0);
        }}
        onKeyDown={onKeyDown}
      />
      <ul id={listId} role="listbox" aria-label={t('desktop.goTo')}>
        {entries.map((entry, index) => (
          <li
            key={entry.id}
            id={`${listId}-${index}`}
            role="option"
            aria-selected={index === active}
            onMouseMove={() => setHighlighted(index)}
            onClick={(event) => choose(entry, event.ctrlKey || event.metaKey)}
            onAuxClick={(event) => event.button === 1 && choose(entry, true)}
          >
            <Icon icon={entry.icon} className="muted" />
            <span className="ellipsis">{entry.text}</span>
            {entry.action ? <Keys action={entry.action} /> : <span className="muted">{entry.kind}</span>}
          </li>
        ))}
      </ul>
      {entries.length === 0 && <p className="muted">{isSearching ? t('common.loading') : t('desktop.noMatch')}</p>}
      <footer className="muted">{t('desktop.paletteHint')}</footer>
    </>
  );
}

export function Palette() {
  const panel = usePanel('palette');
  // The focus is not handed back: a button that got it would take the release of Enter for a click.
  return (
    <Dialog {...panel} onClosed={undefined} className="palette" portalClassName="palette-portal" transitionDuration={0}>
      <PaletteBody onClose={panel.onClose} />
    </Dialog>
  );
}

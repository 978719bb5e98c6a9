import { Button, InputGroup } from '@blueprintjs/core';
import { useEffect, useState, type KeyboardEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { useDesktopEvent, usePanel } from '../../client/desktop-hooks.ts';
import { useFirstFocus } from '../../ui/use-first-focus.ts';
import { findText, markMatches } from './find-text.ts';

function OpenFindBar({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const input = useFirstFocus();
  const [text, setText] = useState('');
  const [found, setFound] = useState({ current: 0, total: 0 });

  useDesktopEvent('panel', () => input.current?.select());
  useEffect(() => () => markMatches([]), []);

  /** The page may have changed since the last step, so each searches anew. */
  const show = (wanted: string, index: number): void => {
    const matches = findText(wanted);
    const place = (index + matches.length) % matches.length;
    markMatches(matches, matches[place]);
    setFound({ current: matches.length > 0 ? place + 1 : 0, total: matches.length });
  };
  const type = (typed: string): void => {
    setText(typed);
    show(typed, 0);
  };
  const move = (step: 'next' | 'previous'): void => show(text, step === 'next' ? found.current : found.current - 2);
  const onKeyDown = ({ key, shiftKey, nativeEvent }: KeyboardEvent): void => {
    if (nativeEvent.isComposing) return;
    if (key === 'Escape') onClose();
    if (key === 'Enter') move(shiftKey ? 'previous' : 'next');
  };

  return (
    <search className="find-bar">
      <InputGroup
        inputRef={input}
        leftIcon="search-text"
        aria-label={t('desktop.find')}
        maxLength={1000}
        value={text}
        onValueChange={type}
        onKeyDown={onKeyDown}
      />
      {/* Drawn by the style sheet, so that a search for a digit does not find the count itself. */}
      <output className="number muted" data-count={text && `${found.current} / ${found.total}`} />
      <Button variant="minimal" icon="chevron-up" title={t('desktop.previous')} onClick={() => move('previous')} />
      <Button variant="minimal" icon="chevron-down" title={t('desktop.next')} onClick={() => move('next')} />
      <Button variant="minimal" icon="cross" title={t('common.close')} onClick={onClose} />
    </search>
  );
}

export function FindBar() {
  const { isOpen, onClose } = usePanel('find');
  return isOpen ? <OpenFindBar onClose={onClose} /> : null;
}

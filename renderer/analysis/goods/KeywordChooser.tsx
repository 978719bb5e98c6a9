import { Button, InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { keywordsSchema, MAX_KEYWORD_LENGTH, MAX_KEYWORDS } from '../../../contract/trade/query.ts';
import { splitKeywords } from '../../client/filter/index.ts';
import { PanelFrame } from '../panels/index.ts';

interface KeywordChooserProps {
  chosen: string[];
  suggested: string[];
  /** Whether the user has chosen, or the first suggestions stand in. */
  isOwn: boolean;
  onChange: (edit: (chosen: string[]) => string[]) => void;
}

/** The words in use and the suggested ones, as buttons that stay in place when pressed, and a box for the user's own. */
export function KeywordChooser({ chosen, suggested, isOwn, onChange }: KeywordChooserProps) {
  const { t } = useTranslation();
  const [text, setText] = useState('');
  const typed = splitKeywords(text);
  // The user's first own words replace the suggestions, among which they would be lost.
  const next = [...new Set([...(isOwn ? chosen : []), ...typed])];
  const fits = keywordsSchema.safeParse(next).success;
  const form = (
    <form
      className="toolbar"
      onSubmit={(event) => {
        event.preventDefault();
        if (typed.length === 0 || !fits) return;
        onChange(() => next);
        setText('');
      }}
    >
      <InputGroup
        className="keyword-input"
        size="small"
        aria-label={t('goods.keywords.own')}
        placeholder={t('goods.keywords.placeholder')}
        intent={fits ? 'none' : 'danger'}
        value={text}
        onValueChange={setText}
      />
      <Button
        type="submit"
        size="small"
        icon="plus"
        text={t('goods.keywords.add')}
        disabled={typed.length === 0 || !fits}
      />
      <Button
        size="small"
        variant="minimal"
        text={t('goods.keywords.reset')}
        disabled={!isOwn}
        onClick={() => onChange(() => [])}
      />
    </form>
  );
  return (
    <PanelFrame hint={t('goods.keywords.wordsHint')} actions={form}>
      {!fits && (
        <p className="form-problem keyword-list" role="alert">
          {t('filter.keywords.tooMany', { words: MAX_KEYWORDS, length: MAX_KEYWORD_LENGTH })}
        </p>
      )}
      <div className="toolbar keyword-list">
        {[...chosen.filter((word) => !suggested.includes(word)), ...suggested].map((word) => {
          const isChosen = chosen.includes(word);
          return (
            <button
              key={word}
              type="button"
              className="keyword ellipsis"
              aria-pressed={isChosen}
              disabled={!isChosen && chosen.length >= MAX_KEYWORDS}
              onClick={() =>
                onChange((words) => [...words.filter((other) => other !== word), ...(isChosen ? [] : [word])])
              }
            >
              {word}
            </button>
          );
        })}
      </div>
    </PanelFrame>
  );
}

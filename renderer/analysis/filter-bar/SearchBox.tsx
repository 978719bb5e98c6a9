import { InputGroup, Spinner } from '@blueprintjs/core';
import { useId, useState, type KeyboardEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { fieldLabel } from '../../../contract/trade/labels.ts';
import { callServer, useCall } from '../../client/api/index.ts';
import { useFilter, useFilterEdit } from '../../client/filter/index.ts';
import { useLocale } from '../../client/i18n.ts';
import { formatNumber } from '../../client/format.ts';
import { useDebounced } from '../../ui/use-debounced.ts';
import { applyOption, MAX_SEARCH_LENGTH, searchOptions, suggestRequest, type SearchOption } from './search-options.ts';

/** One box for products, codes, countries, companies and ports, or words in the description. */
export function SearchBox() {
  const { t } = useTranslation();
  const locale = useLocale();
  const listId = useId();
  const filter = useFilter();
  const editFilter = useFilterEdit();
  const [text, setText] = useState('');
  const [hasFocus, setFocus] = useState(false);
  const [highlighted, setHighlighted] = useState<number>();

  const typed = text.trim();
  const asked = useDebounced(typed);
  const { data, dataInput, failure } = useCall('suggest', asked ? suggestRequest(filter, asked) : null);
  const own = useCall('ownProducts', hasFocus ? {} : null, { quiet: true }).data ?? [];
  const isCurrent = dataInput?.text === typed;
  const options = typed ? searchOptions(typed, data ?? [], own, locale) : [];
  const isOpen = hasFocus && options.length > 0;
  const active = Math.min(highlighted ?? 0, options.length - 1);

  const type = (next: string): void => {
    setText(next);
    setHighlighted(undefined);
  };
  const choose = (option: SearchOption | undefined): void => {
    if (option) editFilter((current) => applyOption(current, option));
    type('');
  };
  // Enter may come before the suggestions do, and must still take the best of them.
  const chooseBest = async (): Promise<void> => {
    const found = await callServer('suggest', suggestRequest(filter, typed)).catch(() => undefined);
    if (found) choose(searchOptions(typed, found, own, locale)[0]);
  };

  const kindOf = ({ field, codes }: SearchOption): string => {
    if (codes) return t('filter.ownProducts.chip');
    return field === 'words' ? t('filter.words') : fieldLabel(field, locale);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!isOpen || event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      const next = (active + step + options.length) % options.length;
      setHighlighted(next);
      document.getElementById(`${listId}-${next}`)?.scrollIntoView({ block: 'nearest' });
    } else if (event.key === 'Escape') type('');
    else if (event.key !== 'Enter') return;
    else if (isCurrent || highlighted !== undefined) choose(options[active]);
    else void chooseBest();
    event.preventDefault();
  };

  return (
    <div className="search-box">
      <InputGroup
        leftIcon="search"
        role="combobox"
        aria-label={t('filter.search')}
        aria-autocomplete="list"
        aria-expanded={isOpen}
        aria-controls={listId}
        aria-activedescendant={isOpen ? `${listId}-${active}` : undefined}
        placeholder={t('filter.searchPlaceholder')}
        maxLength={MAX_SEARCH_LENGTH}
        spellCheck={false}
        rightElement={
          <span className="search-box-wait">{typed && !isCurrent && !failure && <Spinner size={14} />}</span>
        }
        value={text}
        onValueChange={type}
        onKeyDown={onKeyDown}
        onFocus={() => setFocus(true)}
        onBlur={() => setFocus(false)}
      />
      <ul id={listId} role="listbox" aria-label={t('filter.suggestions')} className="search-options" hidden={!isOpen}>
        {options.map((option, index) => (
          <li
            key={`${option.field}:${option.key}`}
            id={`${listId}-${index}`}
            role="option"
            data-field={option.field}
            aria-selected={index === active}
            // The box keeps the focus.
            onMouseDown={(event) => event.preventDefault()}
            onMouseMove={() => setHighlighted(index)}
            onClick={() => choose(option)}
          >
            <span className="search-option-field ellipsis">{kindOf(option)}</span>
            <span className="ellipsis">
              {option.field === 'words' ? t('filter.containing', { text: option.key }) : option.text}
            </span>
            <span className="number muted">
              {option.records === 0 ? t('codes.noRecords') : option.records && formatNumber(option.records)}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}

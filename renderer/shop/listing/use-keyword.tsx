import { InputGroup } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { useListQuery } from '../../ui/Pager.tsx';
import { useDebounced } from '../../ui/use-debounced.ts';

/** A list's search words, which live in the address, and the box that takes them. */
export function useKeyword(label: string): { keyword: string; box: ReactNode } {
  const [query, change] = useListQuery();
  const [typed, setTyped] = useState(query.get('keyword') ?? '');
  const type = (text: string): void => {
    setTyped(text);
    change({ keyword: text });
  };
  return {
    keyword: useDebounced(typed).slice(0, 200),
    box: (
      <InputGroup
        type="search"
        leftIcon="search"
        aria-label={label}
        placeholder={label}
        value={typed}
        onValueChange={type}
      />
    ),
  };
}

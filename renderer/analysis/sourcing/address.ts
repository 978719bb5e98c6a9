import { useMemo } from 'react';
import { comparedIn } from '../../../presentation/filter/sourcing.ts';
import { useParam } from '../../client/filter/index.ts';

/** A name may hold any separator, so the list is JSON. */
export const comparedText = (names: string[]): string | undefined =>
  names.length > 0 ? JSON.stringify(names) : undefined;

export const toggled = (names: string[], name: string): string[] =>
  names.includes(name) ? names.filter((other) => other !== name) : [...names, name];

/** The companies that stand side by side. */
export function useCompared(): [string[], (edit: (names: string[]) => string[]) => void] {
  const [text, setText] = useParam('compare');
  return [useMemo(() => comparedIn(text), [text]), (edit) => setText((now) => comparedText(edit(comparedIn(now))))];
}

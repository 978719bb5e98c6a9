import { useMemo } from 'react';
import { z } from 'zod';
import {
  companyNameSchema,
  CRITERIA,
  DEFAULT_WEIGHTS,
  MAX_WEIGHT,
  type Weights,
} from '../../../contract/analysis/indicators/index.ts';
import { MAX_COMPARED } from '../../../contract/analysis/sourcing/index.ts';
import { useParam } from '../../client/filter/index.ts';

/** A name may hold any separator, so the list is JSON. */
export const comparedText = (names: string[]): string | undefined =>
  names.length > 0 ? JSON.stringify(names) : undefined;

export function comparedIn(text: string | undefined): string[] {
  try {
    return [...new Set(z.array(companyNameSchema).parse(JSON.parse(text ?? '[]')))].slice(0, MAX_COMPARED);
  } catch {
    return [];
  }
}

export const toggled = (names: string[], name: string): string[] =>
  names.includes(name) ? names.filter((other) => other !== name) : [...names, name];

/** The companies that stand side by side. */
export function useCompared(): [string[], (edit: (names: string[]) => string[]) => void] {
  const [text, setText] = useParam('compare');
  return [useMemo(() => comparedIn(text), [text]), (edit) => setText((now) => comparedText(edit(comparedIn(now))))];
}

/** One digit for each criterion, in their order. */
export function weightsIn(text = ''): Weights {
  const isValid = new RegExp(`^[0-${MAX_WEIGHT}]{${CRITERIA.length}}$`).test(text) && Number(text) > 0;
  if (!isValid) return DEFAULT_WEIGHTS;
  return Object.fromEntries(CRITERIA.map((criterion, index) => [criterion, Number(text[index])])) as Weights;
}

export function useWeights(): [Weights, (weights: Weights | undefined) => void] {
  const [text, setText] = useParam('weights');
  return [weightsIn(text), (weights) => setText(weights && CRITERIA.map((criterion) => weights[criterion]).join(''))];
}

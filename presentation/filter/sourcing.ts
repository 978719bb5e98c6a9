import { z } from 'zod';
import {
  companyNameSchema,
  CRITERIA,
  DEFAULT_WEIGHTS,
  MAX_WEIGHT,
  type Weights,
} from '../../contract/analysis/indicators/index.ts';
import { MAX_COMPARED } from '../../contract/analysis/sourcing/index.ts';

export function comparedIn(text: string | undefined): string[] {
  try {
    return [...new Set(z.array(companyNameSchema).parse(JSON.parse(text ?? '[]')))].slice(0, MAX_COMPARED);
  } catch {
    return [];
  }
}

/** One digit for each criterion, in their order. */
export function weightsIn(text = ''): Weights {
  const isValid = new RegExp(`^[0-${MAX_WEIGHT}]{${CRITERIA.length}}$`).test(text) && Number(text) > 0;
  if (!isValid) return DEFAULT_WEIGHTS;
  return Object.fromEntries(CRITERIA.map((criterion, index) => [criterion, Number(text[index])])) as Weights;
}

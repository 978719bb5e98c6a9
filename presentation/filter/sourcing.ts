import { z } from 'zod';
import {
  companyNameSchema,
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

/** One digit for each criterion, in the order of the usual weights. */
export function weightsAmong<Own extends Record<string, number>>(usual: Own, text = ''): Own {
  const criteria = Object.keys(usual);
  const isValid = new RegExp(`^[0-${MAX_WEIGHT}]{${criteria.length}}$`).test(text) && Number(text) > 0;
  return isValid
    ? (Object.fromEntries(criteria.map((criterion, index) => [criterion, Number(text[index])])) as Own)
    : usual;
}

export const weightsIn = (text?: string): Weights => weightsAmong(DEFAULT_WEIGHTS, text);

import type { Translated } from '../../core/messages.ts';
import type { IndicatorName } from './questions.ts';
import { TEXTS } from '../../texts/index.ts';

type Explanation = Record<'title' | 'formula' | 'rules' | 'example', Translated>;

/** Shown beside each indicator, and written into its exports. */
export const EXPLANATIONS: Record<IndicatorName, Explanation> = TEXTS.indicators.explanations;

import { useMemo, useState } from 'react';
import {
  learnFormula,
  withExample,
  type Example,
  type ReadyExtraction,
} from '../../../../contract/data/fields/extraction.ts';
import { useCall, type CallState } from '../../../client/api/index.ts';
import { useFilter, withValues } from '../../../client/filter/index.ts';

const DESCRIPTIONS_SHOWN = 12;
const NO_EXAMPLES: Example[] = [];

export interface Extraction {
  examples: Example[];
  /** It serves where the examples' patterns find nothing. */
  ready: ReadyExtraction | undefined;
  /** Empty until there is something to learn from. */
  formula: string;
  /** The selection's largest groups by description and product. */
  largest: CallState<'query'>;
  mark: (example: Example) => void;
  forget: (example: Example) => void;
  choose: (ready: ReadyExtraction | undefined) => void;
}

export function useExtraction(isInUse: boolean): Extraction {
  const filter = useFilter();
  const [ready, choose] = useState<ReadyExtraction>();
  // Each ready one has examples of its own: a marked count is no example of a model.
  const [marks, setMarks] = useState<Partial<Record<ReadyExtraction | 'none', Example[]>>>({});
  const examples = marks[ready ?? 'none'] ?? NO_EXAMPLES;
  const setExamples = (changed: Example[]): void => setMarks({ ...marks, [ready ?? 'none']: changed });
  const largest = useCall(
    'query',
    isInUse ? { filter, by: ['description', 'product'], top: DESCRIPTIONS_SHOWN } : null,
    { quiet: true },
  );
  // Official statistics have product names and no descriptions.
  const undescribed = withValues(withValues(filter, 'description', [null]), 'product', [null], 'exclude');
  const named = useCall('query', isInUse ? { filter: undescribed } : null, { quiet: true }).data?.total.records;
  const source = named ? 'COALESCE([description], [product])' : '[description]';
  const formula = useMemo(() => learnFormula(examples, source, ready), [examples, ready, source]);
  return {
    examples,
    ready,
    formula,
    largest,
    mark: (example) => setExamples(withExample(examples, example)),
    forget: (example) => setExamples(examples.filter((other) => other !== example)),
    choose,
  };
}

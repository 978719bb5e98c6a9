import { useMemo, useState } from 'react';
import {
  learnFormula,
  readyFormula,
  withExample,
  type Example,
  type ReadyExtraction,
} from '../../../../contract/data/fields/extraction.ts';
import { useCall, type CallState } from '../../../client/api/index.ts';
import { useFilter } from '../../../client/filter/index.ts';

const DESCRIPTIONS_SHOWN = 12;

export interface Extraction {
  examples: Example[];
  /** While one is chosen, it stands in for the examples. */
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
  const [examples, setExamples] = useState<Example[]>([]);
  const [ready, choose] = useState<ReadyExtraction>();
  const largest = useCall(
    'query',
    isInUse ? { filter, by: ['description', 'product'], top: DESCRIPTIONS_SHOWN } : null,
    { quiet: true },
  );
  // Official statistics have product names and no descriptions.
  const rows = largest.data?.rows ?? [];
  const source = rows.length > 0 && rows.every(({ keys }) => keys[0] === null) ? 'product' : 'description';
  const formula = useMemo(
    () => (ready ? readyFormula(ready, source) : learnFormula(examples, source)),
    [examples, ready, source],
  );
  return {
    examples,
    ready,
    formula,
    largest,
    mark(example) {
      setExamples(withExample(examples, example));
      choose(undefined);
    },
    forget: (example) => setExamples(examples.filter((other) => other !== example)),
    choose,
  };
}

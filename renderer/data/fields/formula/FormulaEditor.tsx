import { Button } from '@blueprintjs/core';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { takesExamples } from '../../../../contract/data/fields/extraction.ts';
import { submitCall } from '../../../client/api/index.ts';
import { EmptyState } from '../../../ui/states.tsx';
import type { EditorProps } from '../editing.ts';
import { EditorFrame } from '../EditorFrame.tsx';
import { Examples, LargestDescriptions } from '../extraction/Examples.tsx';
import { Markable } from '../extraction/Markable.tsx';
import { useExtraction } from '../extraction/use-extraction.ts';
import { Preview } from '../Preview.tsx';
import { usePreview } from '../use-preview.ts';
import { FormulaInput } from './FormulaInput.tsx';

const SAMPLES = [
  ['number', '[valueUsd] + [duty]'],
  ['text', 'IF([weightKg] >= 1000, "bulk", "small")'],
  ['measure', 'SUM([duty]) / SUM([valueUsd])'],
] as const;

function SampleFormulas() {
  const { t } = useTranslation();
  return (
    <dl className="facts">
      {SAMPLES.map(([type, formula]) => (
        <div key={type}>
          <dt>{t(`fields.formula.samples.${type}`)}</dt>
          <dd>
            <code>{formula}</code>
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** A formula is typed, or learnt from examples until the user takes it over. */
export function FormulaEditor({ fields, field, startsByExample }: EditorProps & { startsByExample: boolean }) {
  const { t } = useTranslation();
  const stored = field?.definition?.kind === 'formula' ? field.definition.formula : '';
  const [typed, setTyped] = useState(startsByExample ? undefined : stored);
  const isByExample = typed === undefined;
  const extraction = useExtraction(isByExample);
  const formula = typed ?? extraction.formula;
  const definition = useMemo(() => ({ kind: 'formula' as const, formula }), [formula]);
  const state = usePreview(formula.trim() ? definition : undefined, field?.name);
  const mistake = !isByExample && state.failure && 'from' in state.failure.params ? state.failure : undefined;
  const markable =
    isByExample && takesExamples(extraction.ready)
      ? (text: string) => <Markable text={text} extraction={extraction} />
      : undefined;
  return (
    <EditorFrame
      way={isByExample ? 'extract' : 'formula'}
      name={field?.name ?? ''}
      offeredName={extraction.ready && t(`fields.extract.ready.${extraction.ready}`)}
      isChanged={formula !== stored}
      save={(name) => submitCall('saveField', { name, replaces: field?.name, definition })}
      preview={
        <Preview state={state} isFailureShown={mistake !== undefined} showMiss={markable} showSample={markable}>
          {isByExample ? (
            <LargestDescriptions extraction={extraction} />
          ) : (
            <EmptyState icon="function" title={t('fields.formula.empty')} description={t('fields.formula.advice')} />
          )}
        </Preview>
      }
    >
      <div className="field-body">
        {isByExample ? (
          <>
            <Examples extraction={extraction} />
            {formula && (
              <div className="field-learnt">
                <code data-testid="learnt-formula">{formula}</code>
                <Button size="small" icon="edit" text={t('fields.extract.edit')} onClick={() => setTyped(formula)} />
              </div>
            )}
            <p className="muted">{t('fields.extract.priceBasis')}</p>
          </>
        ) : (
          <>
            <FormulaInput
              formula={formula}
              onChange={setTyped}
              fields={fields.filter(({ name, fault }) => name !== field?.name && !fault)}
              mistake={mistake}
            />
            <SampleFormulas />
          </>
        )}
      </div>
    </EditorFrame>
  );
}

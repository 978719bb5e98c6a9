import { FormGroup, InputGroup } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { MAX_WORDS_LENGTH, useFilter, WORD_RULES } from '../../client/filter/index.ts';
import { EditorForm } from './EditorForm.tsx';

export function WordsEditor({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  const [words, setWords] = useState(useFilter().words);
  return (
    <EditorForm
      title={t('filter.wordsTitle')}
      apply={(filter) => ({ ...filter, words })}
      clear={(filter) => ({ ...filter, words: undefined })}
      onDone={onDone}
    >
      {WORD_RULES.map((rule) => (
        <FormGroup key={rule} label={t(`filter.wordRules.${rule}`)} labelFor={`words-${rule}`}>
          <InputGroup
            id={`words-${rule}`}
            autoComplete="off"
            autoFocus={rule === 'all'}
            maxLength={MAX_WORDS_LENGTH}
            value={words?.[rule] ?? ''}
            onValueChange={(text) => setWords({ ...words, [rule]: text })}
          />
        </FormGroup>
      ))}
    </EditorForm>
  );
}

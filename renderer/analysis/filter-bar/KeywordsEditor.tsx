import { FormGroup, InputGroup } from '@blueprintjs/core';
import { useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { keywordsSchema, MAX_KEYWORD_LENGTH, MAX_KEYWORDS } from '../../../contract/trade/query.ts';
import { splitKeywords, useFilter } from '../../client/filter/index.ts';
import { EditorForm } from './EditorForm.tsx';

export function KeywordsEditor({ onDone }: { onDone: () => void }) {
  const { t } = useTranslation();
  const id = useId();
  const [text, setText] = useState(useFilter().keywords?.join(', ') ?? '');
  const keywords = splitKeywords(text);
  const fits = keywordsSchema.safeParse(keywords).success;
  return (
    <EditorForm
      title={t('filter.keywords.title')}
      problem={fits ? undefined : t('filter.keywords.tooMany', { words: MAX_KEYWORDS, length: MAX_KEYWORD_LENGTH })}
      apply={(filter) => ({ ...filter, keywords })}
      clear={(filter) => ({ ...filter, keywords: undefined })}
      onDone={onDone}
    >
      <FormGroup label={t('filter.keywords.label')} labelFor={id} helperText={t('filter.keywords.hint')}>
        <InputGroup id={id} autoComplete="off" autoFocus value={text} onValueChange={setText} />
      </FormGroup>
    </EditorForm>
  );
}

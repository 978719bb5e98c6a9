import { TextArea } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { failureOf, failureText, type Failure } from '../../client/failure.ts';
import { useLocale } from '../../client/i18n.ts';

interface NoteProps {
  company: string;
  saved: string;
  save: (note: string) => Promise<unknown>;
}

/** Saved when the cursor leaves it. What was typed stays if that fails. */
export function Note({ company, saved, save }: NoteProps) {
  const { t } = useTranslation();
  const locale = useLocale();
  const [{ failure, isRunning }, setSaving] = useState<{ failure?: Failure; isRunning?: true }>({});
  const [draft, setDraft] = useState<{ text: string; over: string }>();
  // Once the server has the draft, later changes from another window show again.
  if (draft && draft.text === saved && draft.over !== saved) setDraft(undefined);
  const isChanged = draft !== undefined && draft.text !== saved;
  const saveDraft = (): void => {
    if (!isChanged) return;
    setSaving({ isRunning: true });
    save(draft.text).then(
      () => setSaving({}),
      (error: unknown) => setSaving({ failure: failureOf(error) }),
    );
  };
  return (
    <>
      <TextArea
        fill
        className="note-text"
        size="small"
        rows={2}
        aria-label={t('companies.noteOn', { company })}
        aria-invalid={Boolean(failure)}
        placeholder={t('companies.addNote')}
        value={draft?.text ?? saved}
        onChange={({ target }) => setDraft({ text: target.value, over: saved })}
        onBlur={saveDraft}
      />
      <small role="status" className={failure ? 'note-failed' : undefined}>
        {failure ? failureText(failure, locale) : isChanged && !isRunning && t('companies.savedOnLeaving')}
      </small>
    </>
  );
}

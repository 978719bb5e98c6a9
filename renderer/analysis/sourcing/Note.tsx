import { TextArea } from '@blueprintjs/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { failureText, useAction } from '../../client/api/index.ts';
import { useLocale } from '../../client/i18n.ts';

/** Saved when the cursor leaves it. What was typed stays if that fails. */
export function Note({ id, company, saved }: { id: number; company: string; saved: string }) {
  const { t } = useTranslation();
  const locale = useLocale();
  const { run, failure, isRunning } = useAction('saveShortlistNote', { quiet: true });
  const [draft, setDraft] = useState<{ text: string; over: string }>();
  // Once the server has the draft, later changes from another window show again.
  if (draft && draft.text === saved && draft.over !== saved) setDraft(undefined);
  const isChanged = draft !== undefined && draft.text !== saved;
  const save = (): void => {
    if (isChanged) void run({ id, company, note: draft.text });
  };
  return (
    <>
      <TextArea
        fill
        size="small"
        rows={2}
        aria-label={t('sourcing.noteOn', { company })}
        aria-invalid={Boolean(failure)}
        placeholder={t('sourcing.addNote')}
        value={draft?.text ?? saved}
        onChange={({ target }) => setDraft({ text: target.value, over: saved })}
        onBlur={save}
      />
      <small role="status" className={failure ? 'note-failed' : undefined}>
        {failure ? failureText(failure, locale) : isChanged && !isRunning && t('sourcing.savedOnLeaving')}
      </small>
    </>
  );
}

import { Button } from '@blueprintjs/core';
import { generateHTML, generateJSON } from '@tiptap/core';
import { useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { isBlank, type RichText, type Writing } from '../../../../contract/content/news/index.ts';
import { submitCall } from '../../../client/api/index.ts';
import { useAssistance } from '../../../client/assistance.ts';
import type { FormState } from '../../../ui/form/index.ts';
import { toast, toastFailure } from '../../../client/toast.ts';
import { EXTENSIONS } from './extensions.ts';

const PLAIN = ['title', 'summary', 'source'] as const;

interface DraftButtonProps {
  form: FormState<Writing>;
  into: 'En' | 'Zh';
  /** The rich text was set from outside its editor. */
  onText: () => void;
}

/** Fills one language's empty fields from the other's. It never replaces what someone wrote. */
export function DraftButton({ form, into, onText }: DraftButtonProps) {
  const { t } = useTranslation();
  const [isRunning, setRunning] = useState(false);
  const latest = useRef(form.values);
  useEffect(() => {
    latest.current = form.values;
  });
  if (!useAssistance()?.translation) return null;

  const { values } = form;
  const [from, target] = into === 'Zh' ? (['En', 'zh'] as const) : (['Zh', 'en'] as const);
  const missing = PLAIN.filter((name) => values[`${name}${from}`].trim() && !values[`${name}${into}`].trim());
  const lacksText = !isBlank(values[`content${from}`]) && isBlank(values[`content${into}`]);

  async function draft(): Promise<void> {
    const texts = await submitCall('translate', { target, texts: missing.map((name) => values[`${name}${from}`]) });
    const pages = lacksText ? [generateHTML(values[`content${from}`], EXTENSIONS)] : [];
    const [html] = await submitCall('translate', { target, format: 'html', texts: pages });
    // The editor may have gone on typing while the service worked.
    for (const [index, name] of missing.entries()) {
      if (!latest.current[`${name}${into}`].trim()) form.field(`${name}${into}`).onValueChange(texts[index] ?? '');
    }
    if (html && isBlank(latest.current[`content${into}`])) {
      form.field(`content${into}`).onValueChange(generateJSON(html, EXTENSIONS) as RichText);
      onText();
    }
    toast(t('news.editor.drafted'));
  }
  return (
    <Button
      className="newsroom-draft"
      size="small"
      icon="translate"
      text={t(`news.editor.draft${into}`)}
      disabled={missing.length === 0 && !lacksText}
      loading={isRunning}
      onClick={() => {
        setRunning(true);
        void draft()
          .catch(toastFailure)
          .finally(() => setRunning(false));
      }}
    />
  );
}

import { Button } from '@blueprintjs/core';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { submitCall, useCall } from '../../client/api/index.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import type { Draft } from './draft.ts';
import { EXAMPLE_NAMES, EXAMPLES } from './examples.ts';

/** Saved statements and examples, to open in the editor. */
export function Library({ draft, onOpen }: { draft: Draft; onOpen: (draft: Draft) => void }) {
  const { t } = useTranslation();
  const call = useCall('savedStatements', {}, { quiet: true });
  const [opening, setOpening] = useState<{ title: string; opened: Draft }>();
  const [removing, setRemoving] = useState<string>();
  const kept = ['', ...Object.values(EXAMPLES), ...(call.data ?? []).map(({ text }) => text)];
  const isKept = kept.some((text) => text.trim() === draft.text.trim());
  const opener = (title: string, opened: Draft): ReactNode => (
    <Button
      fill
      ellipsizeText
      size="small"
      variant="minimal"
      alignText="start"
      text={title}
      onClick={() => (isKept ? onOpen(opened) : setOpening({ title, opened }))}
    />
  );
  return (
    <section className="panel sql-library" aria-label={t('statements.library')}>
      <h2>{t('statements.saved')}</h2>
      <Loaded call={call}>
        {(saved) =>
          saved.length === 0 ? (
            <p className="muted">{t('statements.noneSaved')}</p>
          ) : (
            <ul>
              {saved.map(({ name, text }) => (
                <li key={name}>
                  {opener(name, { name, text })}
                  <Button
                    size="small"
                    variant="minimal"
                    icon="trash"
                    title={t('statements.remove', { name })}
                    onClick={() => setRemoving(name)}
                  />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <h2>{t('statements.examplesTitle')}</h2>
      <ul>
        {EXAMPLE_NAMES.map((name) => (
          <li key={name}>{opener(t(`statements.examples.${name}`), { name: '', text: EXAMPLES[name] })}</li>
        ))}
      </ul>
      {opening && (
        <Confirm
          title={t('statements.discard')}
          explanation={t('statements.discardExplained', { name: opening.title })}
          run={() => Promise.resolve(opening.opened).then(onOpen)}
          onClose={() => setOpening(undefined)}
        />
      )}
      {removing !== undefined && (
        <Confirm
          title={t('common.delete')}
          explanation={t('statements.removeExplained', { name: removing })}
          run={() => submitCall('removeStatement', { name: removing })}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </section>
  );
}

import { useState } from 'react';
import { z } from 'zod';
import { stored } from '../../client/storage.ts';
import { EXAMPLES } from './examples.ts';

/** `name` is that of the saved statement that it began as, or empty. */
const draftSchema = z.object({ name: z.string(), text: z.string() });
export type Draft = z.infer<typeof draftSchema>;

/** What was typed. Each window keeps its own, and a new one begins with the latest of them all. */
export function useDraft(typist: string): [Draft, (draft: Draft) => void] {
  const key = `statement.${typist}`;
  const latest = stored(key, draftSchema, { name: '', text: EXAMPLES.partners });
  const own = stored<Draft | null>(key, draftSchema, null, 'sessionStorage');
  const [draft, setDraft] = useState(() => own.read() ?? latest.read());
  return [
    draft,
    (next) => {
      setDraft(next);
      own.write(next);
      latest.write(next);
    },
  ];
}

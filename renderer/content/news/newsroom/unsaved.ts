import { useMemo } from 'react';
import { z } from 'zod';
import type { Writing } from '../../../../contract/content/news/index.ts';
import { useTypist } from '../../../client/session.ts';
import { stored, type Stored } from '../../../client/storage.ts';

/** Not checked as a writing is: a title that is too long must not cost its writer the text. */
const unsavedSchema = z.object({
  values: z.custom<Writing>((values) => typeof values === 'object' && values !== null && 'contentEn' in values),
  /** The revision that it was typed over. */
  revision: z.number().optional(),
});
export type Unsaved = z.infer<typeof unsavedSchema>;

/** Where this user's typing waits on this computer, through the end of a sign-in, a reload or a crash. */
export function useUnsaved(newsId: number | undefined): Stored<Unsaved | null> | undefined {
  const typist = useTypist();
  const name = typist && `article.${typist}.${newsId ?? 'new'}`;
  return useMemo(() => (name ? stored<Unsaved | null>(name, unsavedSchema, null) : undefined), [name]);
}

import { useState } from 'react';
import { z } from 'zod';
import { useTypist } from '../../client/session.ts';
import { stored, type Stored } from '../../client/storage.ts';

const textsSchema = z.record(z.string(), z.string());

/** Long texts outlive a dialog that was not closed, as when the sign-in ended, and are there when it is opened again. */
export function useKeptTexts(dialog: unknown[]): Stored<z.infer<typeof textsSchema>> {
  const name = `dialog.${JSON.stringify([useTypist(), ...dialog])}`;
  const [kept] = useState(() => stored(name, textsSchema, {}, 'sessionStorage'));
  return kept;
}

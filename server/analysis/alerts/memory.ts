import { z } from 'zod';
import { fromJson, numbersIn, textsIn, type Tables } from '../../db/index.ts';
import { factSchema } from './facts.ts';

const toldSchema = z.object({
  messageId: z.number(),
  /** The watch's at that time. */
  threshold: z.number(),
  wasMailed: z.boolean(),
  facts: z.array(factSchema),
});
/** An alert that is kept true. */
export type Told = z.infer<typeof toldSchema>;

const stateSchema = z.object({
  holdings: z.array(z.string()).default([]),
  naming: z.string().default(''),
  prints: z.record(z.string(), z.string()).default({}),
  unconverted: z.array(z.string()).default([]),
  /** The data's last month when the watch began. What happened before it is history. */
  since: z.string().nullable().default(null),
  /** The same of each lane, from when it was first seen, since some reporters publish later than others. */
  starts: z.record(z.string(), z.string()).default({}),
  /** Keys of the facts that an undo brought about. The gap may yet be filled, so they wait for the next change. */
  waiting: z.array(z.string()).default([]),
  told: z.array(toldSchema).default([]),
  /** The lines that were last withdrawn. */
  withdrawn: z.array(z.string()).default([]),
  /** Its user has been told that it cannot be checked. */
  isUnchecked: z.boolean().default(false),
});

/** What a watch saw when it last looked. */
export interface Memory extends z.output<typeof stateSchema> {
  imports: number[];
  /** By key, the facts that are no news, each with its `detailOf` if it has one. */
  known: Map<string, string | undefined>;
}

type Stored = Omit<Tables['watch_memories'], 'watch_id'>;

export const emptyMemory = (): Memory => ({ ...stateSchema.parse({}), imports: [], known: new Map() });

export function readMemory({ imports, facts, state }: Stored): Memory {
  const known = textsIn(facts).map((fact) => fact.split(' ') as [key: string, detail?: string]);
  return {
    ...fromJson(stateSchema, state ?? '{}'),
    imports: numbersIn(imports),
    known: new Map(known.map(([key, detail]) => [key, detail])),
  };
}

export function storedMemory({ imports, known, ...state }: Memory): Stored {
  return {
    imports: JSON.stringify(imports),
    facts: JSON.stringify([...known].map((fact) => fact.join(' ').trim())),
    state: JSON.stringify(state),
  };
}

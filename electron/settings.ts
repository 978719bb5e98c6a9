import Store from 'electron-store';
import { z } from 'zod';
import {
  linkGroupSchema,
  nameSchema,
  pagePathSchema,
  preferencesSchema,
  workspaceSchema,
} from '../contract/desktop/index.ts';
import { storedDownloadSchema } from './downloads/stored.ts';
import { log } from './log.ts';

export const ZOOM_LEVELS = { min: -3, max: 5, step: 0.5 };

const savedWindowSchema = z.object({
  workspaceId: z.string(),
  path: pagePathSchema,
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }),
  maximized: z.boolean(),
  linkGroup: linkGroupSchema.nullable(),
});
export type SavedWindow = z.infer<typeof savedWindowSchema>;

/** A damaged entry is dropped, and the rest of its list is kept. */
const listOf = <Item>(item: z.ZodType<Item>) =>
  z
    .array(z.unknown())
    .catch([])
    .transform((entries) => entries.flatMap((entry) => item.safeParse(entry).data ?? []));

const settingsSchema = z.object({
  preferences: preferencesSchema.nullable().catch(null),
  zoomLevel: z.number().min(ZOOM_LEVELS.min).max(ZOOM_LEVELS.max).catch(0),
  workspaces: listOf(workspaceSchema),
  windows: listOf(savedWindowSchema),
  layouts: listOf(z.object({ name: nameSchema, windows: listOf(savedWindowSchema) })),
  downloads: listOf(storedDownloadSchema),
  saveFolder: z.string().nullable().catch(null),
});
type Values = z.infer<typeof settingsSchema>;

/** What the app remembers between runs. It never holds a secret. */
export class Settings {
  readonly #store = new Store({ name: 'settings', clearInvalidConfig: true });
  readonly #values = settingsSchema.parse({ ...this.#store.store });
  readonly #listeners: ((key: keyof Values) => void)[] = [];

  get<Key extends keyof Values>(key: Key): Values[Key] {
    return this.#values[key];
  }

  set<Key extends keyof Values>(key: Key, value: Values[Key]): void {
    this.#values[key] = value;
    try {
      this.#store.store = this.#values;
    } catch (error) {
      // On a full disk the app goes on with what it holds in memory.
      log.error('Cannot save the settings', error);
    }
    for (const listener of this.#listeners) listener(key);
  }

  onChange(listener: (key: keyof Values) => void): void {
    this.#listeners.push(listener);
  }
}

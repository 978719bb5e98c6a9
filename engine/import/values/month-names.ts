import { fold } from './text.ts';

const LANGUAGES = ['en', 'es', 'pt', 'fr', 'de', 'tr', 'ru', 'id', 'it', 'nl', 'zh'];

let monthNumbers: Map<string, number> | undefined;

function monthNames(): Map<string, number> {
  const names = new Map(
    Object.entries({ sept: 9, set: 9, setiembre: 9, mrz: 3, maerz: 3, agt: 8, ags: 8, nop: 11, fev: 2 }),
  );
  for (const language of LANGUAGES) {
    for (const options of [{ month: 'long' }, { month: 'short' }, { month: 'long', day: 'numeric' }] as const) {
      const format = new Intl.DateTimeFormat(language, { ...options, timeZone: 'UTC' });
      for (let month = 1; month <= 12; month++) {
        const name = format.formatToParts(Date.UTC(2001, month - 1)).find(({ type }) => type === 'month')?.value ?? '';
        const key = fold(name).replace('.', '');
        for (const form of [key, key.slice(0, 3)])
          if (!/\d/.test(form) && form !== 'jui' && !names.has(form)) names.set(form, month);
      }
    }
  }
  return names;
}

/** Of a folded word. */
export const monthNamed = (word: string): number | undefined => (monthNumbers ??= monthNames()).get(word);

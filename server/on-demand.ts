import { createRequire } from 'node:module';
import type * as Ics from 'ics';
import type * as Phones from 'libphonenumber-js';
import type * as Maxmind from 'maxmind';

// Large packages that most runs never need, and whose callers cannot wait for an `import()`.
const load = createRequire(import.meta.url);

export const ics = () => load('ics') as typeof Ics;
export const maxmind = () => load('maxmind') as typeof Maxmind;
export const phones = () => load('libphonenumber-js') as typeof Phones;

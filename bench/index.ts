import { formatTable } from '../cli/terminal.ts';
import { options } from './options.ts';
import { note, type Row } from './row.ts';

const SUITES: Record<string, () => Promise<Row[]>> = {
  imports: async () => (await import('./transfer/imports.ts')).importRows(),
  shapes: async () => (await import('./transfer/shapes.ts')).shapeRows(),
  wizard: async () => (await import('./transfer/wizard.ts')).wizardRows(),
  exports: async () => (await import('./transfer/exports.ts')).exportRows(),
  commands: async () => (await import('./transfer/commands.ts')).commandRows(),
  busy: async () => (await import('./transfer/busy.ts')).busyRows(),
  compaction: async () => (await import('./transfer/compaction.ts')).compactionRows(),
  forecast: async () => (await import('./forecast.ts')).forecastRows(),
  desktop: async () => (await import('./desktop/index.ts')).desktopRows(),
  views: async () => (await import('./views/index.ts')).viewRows(),
  small: async () => (await import('./views/index.ts')).smallRows(),
  boards: async () => (await import('./views/boards.ts')).boardRows(),
  fields: async () => (await import('./views/fields.ts')).fieldRows(),
  postgresql: async () => (await import('./views/index.ts')).postgresRows(),
  names: async () => (await import('./names.ts')).nameRows(),
  publishers: async () => (await import('./publishers.ts')).publisherRows(),
  scale: async () => (await import('./scale.ts')).scaleRows(),
};
/** These run only when they are named. */
const APART = ['scale'];

const unknown = options.suites.find((name) => !(name in SUITES));
if (unknown) {
  note(`There is no benchmark "${unknown}". There are: ${Object.keys(SUITES).join(', ')}.`);
  process.exit(2);
}

const rows: Row[] = [];
for (const [name, run] of Object.entries(SUITES)) {
  if (options.suites.length > 0 ? !options.suites.includes(name) : APART.includes(name)) continue;
  note(`== ${name}`);
  rows.push(...(await run()));
}

if (options.json) {
  console.log(JSON.stringify({ rows: rows.map(({ name, ratio, target, holds }) => ({ name, ratio, target, holds })) }));
} else {
  const lines = rows.map(({ name, ratio, target, holds, detail }) => [
    name,
    ratio.toFixed(3),
    String(target),
    holds ? 'yes' : 'NO',
    detail,
  ]);
  console.log(formatTable(['Work', 'Ratio', 'Target', 'Holds', 'Measured'], lines));
}

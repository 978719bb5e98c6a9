import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { openZip } from '../../engine/import/read/zip.ts';
import { delimited, legacyWorkbook, xlsx, zip } from '../../engine/import/testing/saving.ts';

const TABLES = [
  [
    ['Date', 'Flow', 'Partner', 'HS code', 'Importer', 'Quantity', 'Unit', 'Value (USD)'],
    ['2024-01-31T18:30:00Z', 'Import', '巴西', '090111', 'Café "Olé", Ltd', 12.5, 't', '1,200.50'],
    ['25/02/2024', 'Export', 'World', 901, '', 3, 'pcs', 80],
    ['Total', '', '', '', '', '', '', 1280.5],
  ],
  [
    ['Imports in 1000 USD'],
    ['Flow', 'Country', 'Year', 'Jan', 'Feb'],
    ['M', 'Peru', 2024, 1.5, 2],
    ['M', 'World', 2024, 1.5, 2],
  ],
];
const HOSTILE = [
  ...[
    '"',
    "'",
    ',',
    ';',
    '\n',
    '\r',
    '\0',
    '\x01',
    '\x1e',
    '\x1f',
    '\\',
    '<',
    '&',
    '&#0;',
    '_xD800_',
    '_x0000_',
    '$1',
    '--',
    '\ufeff',
  ],
  ...[
    '1e999',
    '1e30',
    '-',
    '9'.repeat(40),
    '0000-00-00',
    '9999-99',
    'NaN',
    'Total',
    '__proto__',
    'constructor',
    ' r="ZZZZ1"',
    ' t="s"',
  ],
];

const edits = fc.array(
  fc.record({
    at: fc.nat(),
    kind: fc.nat(9),
    text: fc.constantFrom(...HOSTILE),
    byte: fc.nat(255),
    length: fc.integer({ min: 1, max: 40 }),
  }),
  { minLength: 1, maxLength: 5 },
);

function damage(original, list) {
  return list.reduce((bytes, { at: place, kind, text, byte, length }) => {
    const at = place % (bytes.length + 1);
    const splice = (removed, added) =>
      Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + removed)]);
    if (kind === 0) return bytes.subarray(0, at);
    if (kind === 1) return splice(length, '');
    if (kind === 2) return splice(0, bytes.subarray(at, at + length));
    return kind < 6 ? splice(1, [byte]) : splice(kind % 2, text);
  }, Buffer.from(original));
}

async function partsOf(workbook, dir) {
  const path = join(dir, 'seed.xlsx');
  writeFileSync(path, workbook);
  const { entries, close } = await openZip({ name: 'seed', path });
  const parts = {};
  for (const entry of entries) if (!entry.name.endsWith('/')) parts[entry.name] = await buffer(entry.read());
  close();
  return parts;
}

/** Ways to make a bad file of a table. Damage inside an archive gets past its checksums, to the readers behind them. */
async function makersOf(table, dir) {
  const [text, workbook] = [delimited(table), await xlsx({ Data: table })];
  const parts = await partsOf(workbook, dir);
  const wholes = [
    text,
    text,
    Buffer.from(`\ufeff${text}`, 'utf16le'),
    gzipSync(text),
    await zip({ 'a.csv': text }),
    workbook,
    legacyWorkbook(table),
  ];
  const withOddCells = (list) => {
    const rows = structuredClone(table);
    for (const { at, byte, text: cell } of list) rows[at % rows.length][byte % 8] = cell;
    return delimited(rows);
  };
  return [
    withOddCells,
    withOddCells,
    ...wholes.map((bytes) => (list) => damage(bytes, list)),
    ...Object.keys(parts)
      .filter((name) => /sheet1|workbook|shared|styles/.test(name))
      .map((name) => (list) => zip({ ...parts, [name]: damage(parts[name], list.slice(0, 2)) })),
  ];
}

export async function* damagedFiles(seed, numRuns, dir) {
  const makers = [];
  for (const table of TABLES) makers.push(...(await makersOf(table, dir)));
  for (const [run, list] of (await fc.sample(edits, { seed, numRuns, unbiased: true })).entries())
    yield await makers[run % makers.length](list);
}

import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { Tokenizer } from './read/tokenizer.ts';
import { imported } from './testing/importing.ts';
import { zip } from './testing/saving.ts';

const SEED = 20_261_225;

it('splits text alike whether it comes whole or a byte at a time, which leaves no run to copy', async () => {
  const piece = fc.constantFrom(
    'abc',
    'longer words',
    '中',
    '-',
    '#',
    '!',
    ',',
    ';',
    '\t',
    ' ',
    '"',
    '""',
    '\\',
    '\r',
    '\n',
    '\x01',
  );
  const dialect = fc.record({
    separator: fc.constantFrom(',', '\t', ' '),
    quote: fc.constantFrom('"', ''),
    backslash: fc.boolean(),
  });
  const split = (chunks, chosen) => {
    const tokenizer = new Tokenizer('', chosen);
    try {
      const rows = Buffer.concat([...chunks.map((chunk) => Buffer.from(tokenizer.push(chunk))), tokenizer.end()]);
      return [rows.toString(), tokenizer.extent, tokenizer.cutLine, tokenizer.strayQuotes];
    } catch (error) {
      return error.message;
    }
  };
  const property = fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), dialect, (pieces, chosen) => {
    const bytes = Buffer.from(pieces.join(''));
    expect(split([bytes], chosen)).toEqual(
      split(
        [...bytes].map((byte) => Buffer.of(byte)),
        chosen,
      ),
    );
  });
  await fc.assert(property, { seed: SEED, numRuns: 2000 });
});

const inline = (text) => `t="inlineStr"><is><t>${text}</t></is></c>`;
const row = (line, cells) =>
  `<row r="${line}" spans="1:4">${cells.map((cell, index) => `<c r="${'ABCD'[index]}${line}" ${cell}`).join('')}</row>`;
const shipment = (line, name) =>
  row(line, [inline('2024-01-05'), inline('import'), name, `t="n"><v>${line}.5</v></c>`]);

function workbook(rows, strings) {
  const header = row(1, ['date', 'flow', 'importer', 'valueUsd'].map(inline));
  return zip({
    'xl/workbook.xml': '<workbook><sheets><sheet name="A" r:id="1"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels':
      '<Relationships><Relationship Id="1" Type="worksheet" Target="a.xml"/></Relationships>',
    'xl/a.xml': `<worksheet><sheetData>${header}${rows}</sheetData></worksheet>`,
    'xl/sharedStrings.xml': `<sst>${strings.map((content) => `<si>${content}</si>`).join('')}</sst>`,
  });
}

it('reads plain and unusual rows of one sheet alike, over many chunks', async () => {
  const strings = [
    '<t>First</t>',
    '<t>A &amp;lt; B</t>',
    '<r><t>Rich</t></r><r><t xml:space="preserve"> text</t></r>',
    '<t>a_x0026_b</t>',
  ];
  const names = [
    ...['First', 'A &lt; B', 'Rich text', 'a&b'].map((name, index) => [`t="s"><v>${index}</v></c>`, name]),
    [inline('中粮 &quot;&apos;&gt;'), `中粮 "'>`],
    [inline('&#20013;'), '中'],
    [inline('two\r\nlines'), 'two\nlines'],
    [inline('<![CDATA[</row>]]>'), '</row>'],
    ['t="str"><f>A1</f><v>Computed</v></c>', 'Computed'],
    ['s="1"/>', null],
  ];
  const chosen = await fc.sample(fc.constantFrom(...names), { seed: SEED, numRuns: 4000 });
  const hidden = `<!-- </row>${shipment(9999, inline('Hidden'))} -->`;
  const rows = chosen.map(([cell], index) => shipment(index + 2, cell) + (index % 7 === 0 ? hidden : '\n'));
  const { records } = await imported({ 'a.xlsx': await workbook(rows.join(''), strings) });
  expect(records.map(({ importer, valueUsd }) => [importer, valueUsd])).toEqual(
    chosen.map(([, name], index) => [name, index + 2.5]),
  );
});

it('still refuses a sheet whose plain rows are not well formed', async () => {
  const file = await workbook(shipment(2, inline('A')) + shipment(3, inline('A & B')), []);
  await expect(imported({ 'a.xlsx': file })).rejects.toMatchObject({ code: 'fileDamaged' });
});

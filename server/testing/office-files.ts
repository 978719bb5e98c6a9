import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { SaxesParser } from 'saxes';
import { fromBuffer } from 'yauzl';

/** An Office file's parts by path. Fails if any XML in it is not well formed. */
export async function partsOf(bytes) {
  const zip = await promisify(fromBuffer)(bytes, {});
  const entries = [];
  await new Promise((resolve, reject) =>
    zip
      .on('entry', (entry) => entries.push(entry))
      .on('end', resolve)
      .on('error', reject),
  );
  const parts = {};
  for (const entry of entries) {
    parts[entry.fileName] = await buffer(await promisify(zip.openReadStream.bind(zip))(entry));
    if (/\.(xml|rels)$/.test(entry.fileName))
      new SaxesParser({ xmlns: true }).write(String(parts[entry.fileName])).close();
  }
  return parts;
}

const unescaped = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
const all = (xml, tag) =>
  [...String(xml).matchAll(new RegExp(`<${tag}>(.*?)</${tag}>`, 'gs'))].map(([, inner]) => inner);

export const textsIn = (slide) => all(slide, 'a:t').map(unescaped);

function rangeOf(xml) {
  const [, sheet, column, first] = /^'(.*)'!\$([A-Z]+)\$(\d+)/.exec(unescaped(all(xml, 'c:f')[0]));
  const values = Array(Number(/ptCount val="(\d+)"/.exec(xml)[1])).fill(null);
  for (const [, index, text] of xml.matchAll(/<c:pt idx="(\d+)"><c:v>(.*?)<\/c:v>/g)) values[index] = unescaped(text);
  return { sheet: sheet.replaceAll("''", "'"), column, first: Number(first), values };
}

/** For each native chart, in order, its series as they are cached. */
export function chartsIn(parts) {
  const names = Object.keys(parts).filter((name) => /charts\/chart\d+\.xml$/.test(name));
  return names.map((name) =>
    ['area', 'bar', 'line', 'bubble'].flatMap((kind) =>
      all(all(parts[name], `c:${kind}Chart`), 'c:ser').map((xml) => {
        const ranges = all(xml, 'c:numRef')
          .map(rangeOf)
          .map((range) => ({ ...range, values: range.values.map((text) => text && Number(text)) }));
        return {
          kind,
          ranges,
          values: ranges[0].values,
          categories: all(xml, 'c:cat').flatMap((cat) => rangeOf(cat).values),
        };
      }),
    ),
  );
}

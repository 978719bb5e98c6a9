import { SaxesParser } from 'saxes';
import type { ZipEntry } from './zip.ts';

/** Far more than a full cell with every character escaped. */
const MAX_BYTES_BETWEEN_TAGS = 2 ** 22;

/** An element that is longer goes to the parser, without waiting for its end. */
const MAX_HELD_BACK = 2 ** 18;

/** Reads a long run of like elements several times faster than the parser, which still gets each unusual one. */
export interface Shortcut {
  element: string;
  /** Reads the element at `start` if it is whole and ordinary, and gives its end. Else it does nothing. */
  take(xml: string, start: number): number | undefined;
}

const LITERAL = '[^<>&\\0-\\x08\\x0b-\\x1f\\ufffe\\uffff]*';
/** For shortcuts: content that `plainText` reads as the parser would. */
export const PLAIN_CONTENT = `${LITERAL}(?:&(?:amp|lt|gt|quot|apos);${LITERAL})*`;
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&apos;': "'" };

export const plainText = (content: string): string =>
  content.includes('&') ? content.replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity) : content;

export interface XmlHandlers {
  /** Names come without their namespace prefix. */
  open?: (name: string, attributes: Record<string, string | undefined>) => void;
  text?: (text: string) => void;
  close?: (name: string) => void;
  shortcut?: Shortcut;
  afterChunk?: (bytes: number) => void | Promise<void>;
}

const localName = (name: string): string => (name.includes(':') ? name.slice(name.indexOf(':') + 1) : name);

export async function readXml(entry: ZipEntry, handlers: XmlHandlers): Promise<void> {
  const { open, text, close, shortcut, afterChunk } = handlers;
  const parser = new SaxesParser({ position: false, xmlns: false } as const);
  let sinceTag = 0;
  parser.on('opentag', ({ name, attributes }) => {
    sinceTag = 0;
    open?.(localName(name), attributes);
  });
  let closedTags = 0;
  parser.on('closetag', ({ name }) => {
    closedTags++;
    close?.(localName(name));
  });
  if (text) {
    parser.on('text', text);
    parser.on('cdata', text);
  }
  /** The parser has just closed one of the shortcut's elements, and so is in no tag, comment or CDATA. */
  let isBetween = false;

  /** Gives back the start of an element whose end is yet to come. */
  function feed(xml: string, own: Shortcut): string {
    const endTag = `</${own.element}>`;
    for (let start = 0; ;) {
      const taken = isBetween ? own.take(xml, start) : undefined;
      if (taken !== undefined) {
        [start, sinceTag] = [taken, 0];
        continue;
      }
      const found = xml.indexOf(endTag, start);
      if (found < 0) {
        if (isBetween && xml.length - start < MAX_HELD_BACK) return xml.slice(start);
        isBetween = false;
        parser.write(xml.slice(start));
        return '';
      }
      parser.write(xml.slice(start, found + endTag.length - 1));
      const before = closedTags;
      parser.write('>');
      isBetween = closedTags > before;
      start = found + endTag.length;
    }
  }

  let decoder: TextDecoder | undefined;
  let rest = '';
  for await (const chunk of entry.read()) {
    decoder ??= new TextDecoder(chunk[0] === 0xff ? 'utf-16le' : 'utf-8');
    if ((sinceTag += chunk.length) > MAX_BYTES_BETWEEN_TAGS) throw new Error('a cell of many megabytes');
    const xml = decoder.decode(chunk, { stream: true });
    if (shortcut) rest = feed(rest + xml, shortcut);
    else parser.write(xml);
    await afterChunk?.(chunk.length);
  }
  parser.write(rest);
  parser.close();
}

/** Workbooks write the characters that XML cannot hold as `_x000D_`. */
export function unescapeCell(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([0-9A-Fa-f]{4})_/g, (_match, code: string) => String.fromCharCode(parseInt(code, 16)));
}

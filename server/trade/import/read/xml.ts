import { SaxesParser } from 'saxes';
import type { ZipEntry } from './zip.ts';

/** Far more than a full cell with every character escaped. */
const MAX_BYTES_BETWEEN_TAGS = 2 ** 22;

export interface XmlHandlers {
  /** Names come without their namespace prefix. */
  open?: (name: string, attributes: Record<string, string | undefined>) => void;
  text?: (text: string) => void;
  close?: (name: string) => void;
  afterChunk?: (bytes: number) => void | Promise<void>;
}

const localName = (name: string): string => (name.includes(':') ? name.slice(name.indexOf(':') + 1) : name);

export async function readXml(entry: ZipEntry, { open, text, close, afterChunk }: XmlHandlers): Promise<void> {
  const parser = new SaxesParser({ position: false, xmlns: false } as const);
  let sinceTag = 0;
  parser.on('opentag', ({ name, attributes }) => {
    sinceTag = 0;
    open?.(localName(name), attributes);
  });
  if (close) parser.on('closetag', ({ name }) => close(localName(name)));
  if (text) {
    parser.on('text', text);
    parser.on('cdata', text);
  }
  let decoder: TextDecoder | undefined;
  for await (const chunk of entry.read()) {
    decoder ??= new TextDecoder(chunk[0] === 0xff ? 'utf-16le' : 'utf-8');
    if ((sinceTag += chunk.length) > MAX_BYTES_BETWEEN_TAGS) throw new Error('a cell of many megabytes');
    parser.write(decoder.decode(chunk, { stream: true }));
    await afterChunk?.(chunk.length);
  }
  parser.close();
}

/** Workbooks write the characters that XML cannot hold as `_x000D_`. */
export function unescapeCell(text: string): string {
  if (!text.includes('_x')) return text;
  return text.replace(/_x([0-9A-Fa-f]{4})_/g, (_match, code: string) => String.fromCharCode(parseInt(code, 16)));
}

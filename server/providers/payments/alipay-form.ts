import { verify } from 'node:crypto';

/** One character for each byte, so that text in GBK is neither decoded nor damaged. */
const unescaped = (text: string): string =>
  text.replaceAll('+', ' ').replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));

/**
 * The fields of a notification that Alipay signed, of which only those in ASCII are readable. The signature is over the
 * bytes in whichever charset Alipay chose, and its SDK for Node checks UTF-8 alone.
 */
export function signedForm(body: Buffer, publicKey: string): Record<string, string> | undefined {
  const pairs = body
    .toString('latin1')
    .split('&')
    .map((pair) => /^([^=]*)=?(.*)$/s.exec(pair) ?? [])
    .map(([, name = '', value = '']): [string, string] => [unescaped(name), unescaped(value)]);
  const { sign = '', sign_type, ...form } = Object.fromEntries(pairs);
  // The sender may not choose a weaker algorithm.
  if (sign_type !== 'RSA2') return undefined;
  const isSigned = (fields: [string, string][]): boolean => {
    const sorted = fields.toSorted(([a], [b]) => (a < b ? -1 : 1));
    const bytes = Buffer.from(sorted.map((field) => field.join('=')).join('&'), 'latin1');
    return verify('sha256', bytes, publicKey, Buffer.from(sign, 'base64'));
  };
  // Alipay's own SDKs differ on whether empty fields and `sign_type` are signed.
  const fields = Object.entries(form);
  const filled = fields.filter(([, value]) => value !== '');
  if (isSigned(fields) || isSigned([...fields, ['sign_type', sign_type]])) return form;
  return isSigned(filled) ? Object.fromEntries(filled) : undefined;
}

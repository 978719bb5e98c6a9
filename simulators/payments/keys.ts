import { generateKeyPair, randomBytes, sign, verify } from 'node:crypto';
import { promisify } from 'node:util';

interface KeyPair {
  publicKey: string;
  privateKey: string;
}

export interface Keys {
  merchant: KeyPair;
  provider: KeyPair;
}

const newPair = (): Promise<KeyPair> =>
  promisify(generateKeyPair)('rsa', {
    modulusLength: 2048,
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });

let keys: Promise<Keys> | undefined;

/** RSA keys are slow to make, so every simulator of a process shares these two. */
export function sharedKeys(): Promise<Keys> {
  return (keys ??= Promise.all([newPair(), newPair()]).then(([merchant, provider]) => ({ merchant, provider })));
}

export const signText = (text: string, { privateKey }: KeyPair): string =>
  sign('sha256', Buffer.from(text), privateKey).toString('base64');

export const isSignedBy = (text: string, signature: string, { publicKey }: KeyPair): boolean =>
  verify('sha256', Buffer.from(text), publicKey, Buffer.from(signature, 'base64'));

export const randomHex = (length: number): string => randomBytes(length).toString('hex').slice(0, length);

export const randomDigits = (length: number): string => Array.from(randomBytes(length), (byte) => byte % 10).join('');

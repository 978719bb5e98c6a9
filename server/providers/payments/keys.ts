import { createPrivateKey, createPublicKey, X509Certificate, type KeyObject } from 'node:crypto';

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** PEM, however its lines were joined, or the bare base64 that Alipay's tools give. */
function bytesOf(text: string): Buffer {
  const body = /-----BEGIN [A-Z ]+-----([^-]*)-----END/.exec(text)?.[1] ?? text;
  return Buffer.from(body.replace(/\\[rn]/g, ''), 'base64');
}

const rsaOnly = (key: KeyObject | undefined): KeyObject | undefined =>
  key?.asymmetricKeyType === 'rsa' ? key : undefined;

/** An RSA private key as PKCS#8 PEM, or nothing if the text holds none. */
export function readPrivateKey(text: string): string | undefined {
  const read = (type: 'pkcs8' | 'pkcs1'): KeyObject | undefined =>
    attempt(() => createPrivateKey({ key: bytesOf(text), format: 'der', type }));
  return rsaOnly(read('pkcs8') ?? read('pkcs1'))
    ?.export({ format: 'pem', type: 'pkcs8' })
    .toString();
}

const publicPem = (key: KeyObject | undefined): string | undefined =>
  rsaOnly(key)?.export({ format: 'pem', type: 'spki' }).toString();

export function readPublicKey(text: string): string | undefined {
  return publicPem(attempt(() => createPublicKey({ key: bytesOf(text), format: 'der', type: 'spki' })));
}

export const publicHalfOf = (privateKey: string): string | undefined => publicPem(createPublicKey(privateKey));

export function readCertificate(text: string): { serial: string; publicKey: string } | undefined {
  const certificate = attempt(() => new X509Certificate(bytesOf(text)));
  const publicKey = publicPem(certificate?.publicKey);
  return certificate && publicKey ? { serial: certificate.serialNumber, publicKey } : undefined;
}

import crypto, { randomBytes, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';

interface Recipe {
  /** In KiB. */
  memory: number;
  passes: number;
  parallelism: number;
  nonce: Buffer;
  tagLength: number;
}

/** The least that OWASP advises. */
const COST = { memory: 19_456, passes: 2, parallelism: 1 };
const STORED = /^\$argon2id\$v=19\$m=(\d+),t=(\d+),p=(\d+)\$([\w+/]+)\$([\w+/]+)$/;

/** Electron's BoringSSL has no Argon2, though the function is there. Node.js has it from 24.7. */
const HAS_OWN = !process.versions.electron && 'argon2' in crypto;

/** Node's own works on another thread. WebAssembly holds this one, which only a desktop's single user waits for. */
async function derive(password: string, recipe: Recipe, useOwn: boolean): Promise<Buffer> {
  if (useOwn) return promisify(crypto.argon2)('argon2id', { message: password, ...recipe });
  const { argon2id } = await import('hash-wasm');
  const { memory: memorySize, passes: iterations, parallelism, nonce: salt, tagLength: hashLength } = recipe;
  return Buffer.from(
    await argon2id({ password, salt, memorySize, iterations, parallelism, hashLength, outputType: 'binary' }),
  );
}

const unpadded = (bytes: Buffer): string => bytes.toString('base64').replace(/=+$/, '');

/** In the PHC string format, which names its own cost. */
export async function argon2Hash(password: string, useOwn = HAS_OWN): Promise<string> {
  const nonce = randomBytes(16);
  const tag = await derive(password, { ...COST, nonce, tagLength: 32 }, useOwn);
  return `$argon2id$v=19$m=${COST.memory},t=${COST.passes},p=${COST.parallelism}$${unpadded(nonce)}$${unpadded(tag)}`;
}

export async function argon2Matches(stored: string, password: string, useOwn = HAS_OWN): Promise<boolean> {
  const [, memory, passes, parallelism, nonce, tag] = STORED.exec(stored) ?? [];
  if (!nonce || !tag) throw new Error('A stored password hash is damaged');
  // No password is empty, and hash-wasm throws on one.
  if (!password) return false;
  const expected = Buffer.from(tag, 'base64');
  const cost = { memory: Number(memory), passes: Number(passes), parallelism: Number(parallelism) };
  const recipe = { ...cost, nonce: Buffer.from(nonce, 'base64'), tagLength: expected.length };
  return timingSafeEqual(await derive(password, recipe, useOwn), expected);
}

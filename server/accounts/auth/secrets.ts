import { hash, randomBytes } from 'node:crypto';

// Hex, since a secret that starts with a dash reads as an option on a command line.
export const newSecret = (): string => randomBytes(32).toString('hex');
// The secrets are random, so a fast hash is enough to make a copy of the database useless.
export const hashOf = (secret: string): string => hash('sha256', secret);

import type { z } from 'zod';
import { SECOND } from '../../engine/runtime/clock.ts';

export const TIMEOUT_MS = 15 * SECOND;

/** A provider's "no". Its own words are left out, since they may quote a key or the payer's details. */
export class Refusal extends Error {
  readonly status: number;
  readonly code: string;

  constructor(provider: string, status: number, code: unknown) {
    const shown = typeof code === 'string' && /^[\w.-]{1,64}$/.test(code) ? code : 'none';
    super(`${provider} answered HTTP ${status}, code ${shown}`);
    this.status = status;
    this.code = shown;
  }
}

export const refusedWith = (error: unknown, ...codes: string[]): boolean =>
  error instanceof Refusal && codes.includes(error.code);

/** The provider understood, and will say the same if it is asked again. */
export const isFinalRefusal = (error: unknown): error is Refusal =>
  error instanceof Refusal && error.status < 500 && error.status !== 429;

export class Unreachable extends Error {}

export const unreachable = (provider: string): Error =>
  new Unreachable(`${provider} could not be reached, or gave no readable answer in time`);

export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function readAnswer<T>(provider: string, schema: z.ZodType<T>, answer: unknown): T {
  const parsed = schema.safeParse(answer);
  if (parsed.success) return parsed.data;
  const fields = parsed.error.issues.map(({ path }) => path.join('.') || 'the body');
  throw new Error(`${provider} sent something unexpected in ${fields.join(', ')}`);
}

export interface Answer {
  ok: boolean;
  status: number;
  headers: Headers;
  text: string;
}

export async function fetchAnswer(provider: string, url: URL, request: RequestInit): Promise<Answer> {
  try {
    const response = await fetch(url, { ...request, redirect: 'error', signal: AbortSignal.timeout(TIMEOUT_MS) });
    return { ok: response.ok, status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    throw unreachable(provider);
  }
}

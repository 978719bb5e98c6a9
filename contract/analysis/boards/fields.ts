import { z } from 'zod';
import { line } from '../../accounts/auth/index.ts';

export const MAX_NAME = 120;
export const nameSchema = line(1, MAX_NAME, 'keptNameLength');

/** A view's address, without a locale prefix. */
export const addressSchema = z
  .string()
  .max(20_000, 'viewAddressTooLong')
  .regex(/^\/(?![/\\])[^\s\p{Cc}]*$/u, 'viewAddressInvalid');

export const read = { method: 'GET', access: 'user', reads: ['boards'] } as const;
export const change = { method: 'POST', access: 'user', output: z.null(), changes: ['boards'] } as const;

import type { z } from 'zod';
import type { Topic } from './events.ts';

export const API_BASE = '/api';

/** Sent by our own clients. The browser's cookie counts only beside it, which other sites cannot arrange. */
export const CLIENT_HEADER = 'x-portolan-client';
export const TOKEN_COOKIE = 'portolan_token';

export type Permission = `${string}:${string}:${string}`;
export type Access = 'public' | 'user' | Permission;

/**
 * How a call travels.
 * - `data`: JSON in, `{code, msg, data}` out.
 * - `spread`: the output's fields stand beside `code` and `msg`, as in `getInfo` and paged lists.
 * - `upload`: a multipart body with the input in the query string, `{code, msg, data}` out.
 * - `media`: a file or stream with plain HTTP statuses. It changes nothing, so it needs no client header.
 * - `download`: a form-encoded POST that answers with a file, or with an envelope when it fails.
 * - `hook`: a POST from a provider, with plain HTTP statuses. The handler gets the body as the bytes that were signed.
 */
export type Transport = 'data' | 'spread' | 'upload' | 'media' | 'download' | 'hook';

export interface Call<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** Below `API_BASE`. A `:name` part is taken from the input. */
  path: `/${string}`;
  summary: string;
  access: Access;
  /** The query string of a GET or DELETE, otherwise the body, merged with the path's parameters. */
  input: Input;
  output: Output;
  transport?: Transport;
  /** Another party sends it, or sends the user to it. It has no token, and the handler checks its own proof. */
  fromOutside?: true;
  /** It hands out a file that a user who is barred from downloads may not have. */
  isDownload?: true;
  /** For a JSON body that may be larger than most. */
  bodyBytes?: number;
  /** A cached answer is stale after an event on one of these topics. */
  reads?: readonly Topic[];
  changes?: readonly Topic[];
}

export type InputOf<C extends Call> = z.input<C['input']>;
export type ParsedInputOf<C extends Call> = z.output<C['input']>;
export type OutputOf<C extends Call> = z.output<C['output']>;

export function defineCall<Input extends z.ZodType, Output extends z.ZodType>(
  call: Call<Input, Output>,
): Call<Input, Output> {
  return call;
}

/** Whether one of the granted permissions, which may hold `*` parts, covers the required one. */
export function permits(granted: readonly string[], required: Permission): boolean {
  const needed = required.split(':');
  return granted.some((permission) => {
    const parts = permission.split(':');
    return parts.length === needed.length && parts.every((part, index) => part === '*' || part === needed[index]);
  });
}

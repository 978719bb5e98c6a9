import { API_BASE, type Call, type InputOf } from './call.ts';

export interface HttpRequest {
  method: Call['method'];
  url: string;
  /** JSON text. */
  body?: string;
}

/** Drops empty values and flattens nested objects as `key[sub]`. */
export function toQueryString(input: object): string {
  const query = new URLSearchParams();
  const add = (key: string, value: unknown): void => {
    if (value === undefined || value === null || value === '') return;
    if (Array.isArray(value)) for (const item of value) add(key, item);
    else if (typeof value === 'object') for (const [sub, item] of Object.entries(value)) add(`${key}[${sub}]`, item);
    else query.append(key, typeof value === 'string' ? value : JSON.stringify(value));
  };
  for (const [key, value] of Object.entries(input)) add(key, value);
  return query.toString();
}

export function toHttpRequest<C extends Call>(call: C, input: InputOf<C>): HttpRequest {
  const rest = new Map(Object.entries(input ?? {}));
  const path = call.path.replace(/:(\w+)/g, (_match, name: string) => {
    const value = rest.get(name);
    rest.delete(name);
    return encodeURIComponent(String(value));
  });
  const fields = Object.fromEntries(rest);
  const url = API_BASE + path;
  if (call.method !== 'GET' && call.method !== 'DELETE' && call.transport !== 'upload') {
    return { method: call.method, url, body: JSON.stringify(fields) };
  }
  const query = toQueryString(fields);
  return { method: call.method, url: query ? `${url}?${query}` : url };
}

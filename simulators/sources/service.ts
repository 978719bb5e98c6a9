import type { IncomingHttpHeaders } from 'node:http';
import type { FictionalTrade } from './fictional-trade.ts';

export interface Asked {
  method: string;
  /** Below the service's base address. */
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  body?: string;
}

export type Service = (asked: Asked) => Reply;

/** What a simulated service answers from, and the limits that a test may tighten. */
export interface Setting {
  url: string;
  trade: FictionalTrade;
  /** The texts of the service's recorded answers whose names match. With recordings, nothing is made up. */
  recorded?: (names: RegExp) => string[];
  /** The one key that it takes. Without it, any will do. */
  key?: string;
  limits: {
    /** Calls to Comtrade that are closer together are refused. */
    spacingMs: number;
    /** Keyed calls to Comtrade that are left for the day. */
    quota: number;
    previewRows: number;
    /** From how many cells Comext queues an answer, and refuses it. */
    queuedCells: number;
    refusedCells: number;
    hmrcPageRows: number;
  };
}

export const json = (body: unknown, status = 200, headers: Record<string, string> = {}): Reply => ({
  status,
  headers: { 'content-type': 'application/json', ...headers },
  body: JSON.stringify(body),
});

export const typed = (type: string, body: string, status = 200): Reply => ({
  status,
  headers: { 'content-type': type },
  body,
});

export const NOT_FOUND = json({ statusCode: 404, message: 'Resource not found' }, 404);

/** An empty list takes everything. */
export const takes = (list: string[], value: unknown): boolean => list.length === 0 || list.includes(String(value));

export const listOf = (text: string | null | undefined, separator = ','): string[] =>
  text ? text.split(separator) : [];

export interface Postgres {
  url: string;
  logFile: string;
  start(): void;
  kill(): void;
  remove(): void;
}

export function freePort(): Promise<number>;
export function startPostgres(options?: { durable?: boolean }): Promise<Postgres>;

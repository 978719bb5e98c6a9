import { SECOND } from '../../../engine/runtime/clock.ts';

/** Public services that give data. `spacingMs` is the least time between two requests. */
export const SERVICES = {
  // The stated limit is one call a second, but calls 1.5 seconds apart have been refused.
  comtrade: { name: 'UN Comtrade', url: 'https://comtradeapi.un.org', spacingMs: 2 * SECOND },
  comext: { name: 'Eurostat Comext', url: 'https://ec.europa.eu/eurostat/api/comext/dissemination', spacingMs: 500 },
  census: { name: 'US Census Bureau', url: 'https://api.census.gov/data/timeseries/intltrade', spacingMs: 500 },
  hmrc: { name: 'HMRC', url: 'https://api.uktradeinfo.com', spacingMs: 1.1 * SECOND },
  comexstat: { name: 'Comex Stat', url: 'https://api-comexstat.mdic.gov.br', spacingMs: 2 * SECOND },
  ecb: { name: 'ECB', url: 'https://data-api.ecb.europa.eu', spacingMs: 500 },
  unsd: {
    name: 'UN Statistics Division',
    url: 'https://unstats.un.org/unsd/classifications/Econ/tables',
    spacingMs: 500,
  },
  wits: { name: 'WITS', url: 'https://wits.worldbank.org', spacingMs: SECOND },
};
export type ServiceId = keyof typeof SERVICES;
export const SERVICE_IDS = Object.keys(SERVICES) as ServiceId[];

export interface ServiceConfig {
  /** In place of the official base address. */
  url?: string;
  key?: string;
  spacingMs?: number;
}

/** The desktop's keychain. */
export interface KeyStore {
  read(service: ServiceId): Promise<string | undefined>;
  /** False if it could not be kept. */
  write(service: ServiceId, key: string | null): Promise<boolean>;
}

export type Send = (url: string, init: RequestInit) => Promise<Response>;

export type ServiceConfigs = Partial<Record<ServiceId, ServiceConfig>>;

export interface SourcesConfig {
  sources?: ServiceConfigs;
  keyStore?: KeyStore;
  /** How requests to other computers travel. The desktop gives its own, which knows the system's proxy. */
  send?: Send;
}

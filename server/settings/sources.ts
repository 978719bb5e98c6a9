import { SERVICE_IDS, type ServiceConfigs } from '../providers/sources/index.ts';
import { refuse, webAddress, type Settings } from './source.ts';

/** Another base address, and a key, for each public data service. */
export function readSources({ optional }: Settings): ServiceConfigs | undefined {
  const given = SERVICE_IDS.flatMap((service) => {
    const prefix = service.toUpperCase();
    const [url, key] = [optional(`${prefix}_URL`), optional(`${prefix}_KEY`)];
    if (key && !/^[!-~]+$/.test(key)) throw refuse(`${prefix}_KEY`, 'it must be ASCII, with no space.');
    const address = url ? webAddress(`${prefix}_URL`, url) : undefined;
    return url || key ? [[service, { url: address && address.origin + address.pathname, key }] as const] : [];
  });
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

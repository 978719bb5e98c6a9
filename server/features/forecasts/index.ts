import type { AnyFeature } from '../../http/index.ts';

export function forecastsFeature(): AnyFeature {
  return { handlers: {} };
}

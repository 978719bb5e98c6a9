import type { AnyFeature } from '../../http/index.ts';

export function indicatorsFeature(): AnyFeature {
  return { handlers: {} };
}

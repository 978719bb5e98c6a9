import type { AnyFeature } from '../../http/index.ts';

export function sourcingFeature(): AnyFeature {
  return { handlers: {} };
}

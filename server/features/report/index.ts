import type { AnyFeature } from '../../http/index.ts';

export function reportFeature(): AnyFeature {
  return { handlers: {} };
}

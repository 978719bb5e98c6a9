import type { AnyFeature } from '../../http/index.ts';

export function searchFeature(): AnyFeature {
  return { handlers: {} };
}

import type { AnyFeature } from '../../http/index.ts';

export function leadsFeature(): AnyFeature {
  return { handlers: {} };
}

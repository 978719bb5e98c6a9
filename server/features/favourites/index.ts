import type { AnyFeature } from '../../http/index.ts';

export function favouritesFeature(): AnyFeature {
  return { handlers: {} };
}

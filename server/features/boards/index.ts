import type { AnyFeature } from '../../http/index.ts';

export function boardsFeature(): AnyFeature {
  return { handlers: {} };
}

import type { AnyFeature } from '../../http/index.ts';

export function namesFeature(): AnyFeature {
  return { handlers: {} };
}

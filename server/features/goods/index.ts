import type { AnyFeature } from '../../http/index.ts';

export function goodsFeature(): AnyFeature {
  return { handlers: {} };
}

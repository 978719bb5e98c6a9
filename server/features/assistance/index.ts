import type { AnyFeature } from '../../http/index.ts';

export function assistanceFeature(): AnyFeature {
  return { handlers: {} };
}

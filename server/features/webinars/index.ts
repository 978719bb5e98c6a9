import type { AnyFeature } from '../../http/index.ts';

export function webinarsFeature(): AnyFeature {
  return { handlers: {} };
}

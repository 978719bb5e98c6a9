import type { Simulators } from '../server/providers/index.ts';

/** Their code is loaded only for a workspace that uses them. */
export const simulators: Simulators = {
  startAll: async (platformUrl) => (await import('./index.ts')).startSimulators(platformUrl),
  startPayments: async (platformUrl) => (await import('./payments/index.ts')).startPaymentSimulators(platformUrl),
  startSources: async () => (await import('./sources/index.ts')).startSourceSimulators(),
};

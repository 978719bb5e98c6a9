import { useCall, type Output } from './api/index.ts';

/** The optional services: whether translation is offered, and what the user's IP address suggests. */
export function useAssistance(): Output<'assistance'> | undefined {
  return useCall('assistance', {}, { quiet: true }).data;
}

import type { CallName } from '../../../contract/calls.ts';

const queries = new Set<Promise<unknown>>();

/** Indicators stand below a view's own figures and charts, and would share the engine with them. So they wait. */
export async function inPrecedence<Output>(name: CallName, read: () => Promise<Output>): Promise<Output> {
  if (name.endsWith('Indicator')) {
    // The queries of the same view may start just after.
    await new Promise((resolve) => setTimeout(resolve));
    await Promise.allSettled(queries);
  }
  const answer = read();
  if (name !== 'query') return answer;
  queries.add(answer);
  return answer.finally(() => queries.delete(answer));
}

import { INDICATOR_NAMES } from '../../../contract/analysis/indicators/index.ts';
import { reachOf } from '../../../contract/analysis/indicators/reach.ts';
import { goodsOf } from '../../../contract/analysis/markets/index.ts';
import { calls, type CallName } from '../../../contract/calls.ts';
import type { Call } from '../../../contract/core/call.ts';
import { filterSchema, type Filter } from '../../../contract/trade/query.ts';
import type { Reading } from '../../../presentation/boards/opening.ts';
import type { Read } from '../../../presentation/panels/index.ts';
import { datedRequest, type Grounds } from '../../data/entitlements/index.ts';
import { fieldsFeature } from '../../data/fields/index.ts';
import type { AnyFeature, CallContext, Caller } from '../../http/index.ts';
import type { Workspace } from '../../workspace.ts';
import { goodsFeature } from '../goods/index.ts';
import { indicatorsFeature } from '../indicators/index.ts';
import { marketReading } from '../markets/index.ts';
import { pivotFeature } from '../pivot/index.ts';
import { reportFeature } from '../report/index.ts';
import { viewsFeature } from '../views/index.ts';

/** The features whose calls a panel may make. */
const ANSWERING = [
  viewsFeature,
  pivotFeature,
  indicatorsFeature,
  goodsFeature,
  marketReading,
  reportFeature,
  fieldsFeature,
];

/** The records that a call's figures come from. */
function reachOfCall(name: CallName, { filter = {} }: { filter?: Filter }): Filter {
  const indicator = INDICATOR_NAMES.find((one) => name === `${one}Indicator`);
  if (indicator) return reachOf(indicator, filter);
  return name === 'markets' ? goodsOf(filter) : filter;
}

interface CallerReading extends Pick<Reading, 'read' | 'readNames'> {
  /** What `read` has been asked about, in an order that does not depend on which answer came first. */
  filters: () => Filter[];
}

/** Makes reading calls as the caller, through the handlers and so the gate that serve a window. Each is made once. */
export function readingAs(workspace: Workspace, caller: Caller, grounds: Grounds, signal?: AbortSignal): CallerReading {
  const handlers = new Map(
    ANSWERING.flatMap((create): [string, AnyFeature['handlers'][string]][] =>
      Object.entries(create(workspace).handlers),
    ),
  );
  const answers = new Map<string, Promise<{ output: unknown; reach: Filter }>>();
  const reached = new Set<string>();

  async function answer(name: CallName, sent: unknown) {
    const call: Call = calls[name];
    const handler = handlers.get(name);
    if (!handler || call.access !== 'user' || call.changes) throw new Error(`A panel may not make the call ${name}`);
    const input = await datedRequest(workspace, caller, call.input.parse(sent) as { filter?: Filter }, grounds);
    // These handlers use nothing of a request.
    const context = { caller, signal, input, grounds } as unknown as CallContext;
    return { output: call.output.parse(await handler(input as never, context)), reach: reachOfCall(name, input) };
  }

  const reader = (isNoted: boolean) =>
    (async (name, input) => {
      const sent = JSON.stringify(input);
      const known =
        answers.get(name + sent) ?? workspace.turns.call(caller.userId, () => answer(name, JSON.parse(sent)));
      answers.set(name + sent, known);
      const { output, reach } = await known;
      if (isNoted) reached.add(JSON.stringify(reach));
      return output;
    }) as Read;

  return {
    read: reader(true),
    readNames: reader(false),
    // The shortest is as a rule the widest, and its lines serve the others.
    filters: () =>
      [...reached]
        .sort((a, b) => a.length - b.length || (a < b ? -1 : 1))
        .map((text) => filterSchema.parse(JSON.parse(text))),
  };
}

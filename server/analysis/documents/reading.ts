import { INDICATOR_NAMES } from '../../../contract/analysis/indicators/index.ts';
import { reachOf } from '../../../contract/analysis/indicators/reach.ts';
import { goodsOf } from '../../../contract/analysis/markets/index.ts';
import { calls, type CallName } from '../../../contract/calls.ts';
import type { Call } from '../../../contract/core/call.ts';
import { filterSchema, type Filter } from '../../../contract/trade/query.ts';
import type { Read } from '../../../presentation/panels/index.ts';
import type { Grounds } from '../../data/entitlements/index.ts';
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

/** Makes reading calls as the caller, through the handlers and so the gate that serve a window. Each is made once. */
export function readingAs(workspace: Workspace, caller: Caller, grounds: Grounds, signal?: AbortSignal): Read {
  const handlers = new Map(
    ANSWERING.flatMap((create): [string, AnyFeature['handlers'][string]][] =>
      Object.entries(create(workspace).handlers),
    ),
  );
  const answers = new Map<string, Promise<unknown>>();

  async function answer(name: CallName, sent: unknown): Promise<unknown> {
    const call: Call = calls[name];
    const handler = handlers.get(name);
    if (!handler || call.access !== 'user' || call.changes) throw new Error(`A panel may not make the call ${name}`);
    const input = call.input.parse(sent);
    // These handlers use nothing of a request.
    const context = { caller, signal, input, grounds } as unknown as CallContext;
    return call.output.parse(
      await workspace.turns.call(caller.userId, async () => await handler(input as never, context)),
    );
  }

  return ((name, input) => {
    const sent = JSON.stringify(input);
    const known = answers.get(name + sent) ?? answer(name, JSON.parse(sent));
    answers.set(name + sent, known);
    return known;
  }) as Read;
}

/** A `read` that notes which records each call is about. */
export function noting(read: Read): { read: Read; filters: () => Filter[] } {
  const seen = new Set<string>();
  return {
    read(name, input) {
      const { filter = {} } = input as { filter?: Filter };
      const indicator = INDICATOR_NAMES.find((one) => name === `${one}Indicator`);
      seen.add(JSON.stringify(indicator ? reachOf(indicator, filter) : name === 'markets' ? goodsOf(filter) : filter));
      return read(name, input);
    },
    // In an order that does not depend on which answer came first, the widest as a rule before the others.
    filters: () =>
      [...seen]
        .sort((a, b) => a.length - b.length || (a < b ? -1 : 1))
        .map((text) => filterSchema.parse(JSON.parse(text))),
  };
}

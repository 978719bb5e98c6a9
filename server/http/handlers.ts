import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Call, OutputOf, ParsedInputOf } from '../../contract/core/call.ts';
import type { JobHandlers } from '../jobs/index.ts';

export interface Caller {
  userId: number;
  roles: string[];
  permissions: string[];
  /** Permissions are withheld until the user has an authenticator app. */
  mustSetUpTotp: boolean;
}

export interface CallContext {
  /** Reading it in a public call without a signed-in user answers 401. */
  readonly caller: Caller;
  /** For a public call: the caller, if someone is signed in. */
  visitor: Caller | undefined;
  /** The token that the request carried, valid or not. */
  token: string | undefined;
  /** Aborted when the client stops waiting. */
  signal: AbortSignal;
  /** For uploads, cookies and file bodies. A `media` or `download` handler returns its body, such as a stream. */
  request: FastifyRequest;
  reply: FastifyReply;
}

export type Handler<C extends Call> = (
  input: ParsedInputOf<C>,
  context: CallContext,
) => OutputOf<C> | Promise<OutputOf<C>>;

export interface Feature<Calls extends Record<string, Call> = Record<string, never>> {
  handlers: { [Name in keyof Calls]: Handler<Calls[Name]> };
  jobs?: JobHandlers;
  /** Runs before the server listens. */
  prepare?: () => Promise<void>;
  /** Removes what has expired. Runs at start and every few minutes. */
  tidy?: () => Promise<void>;
  /** Work that runs for as long as the server listens. */
  background?: () => { stop(): Promise<void> };
}

/** A feature whose calls are known only by name. */
export interface AnyFeature extends Omit<Feature, 'handlers'> {
  handlers: Record<string, (input: never, context: CallContext) => unknown>;
}

export type Authenticate = (token: string) => Promise<Caller | undefined>;

/** Stands around every handler, and records what staff do. */
export type Audit = (call: Call, input: unknown, context: CallContext, perform: () => unknown) => Promise<unknown>;

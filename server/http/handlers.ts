import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Call, OutputOf, ParsedInputOf } from '../../contract/core/call.ts';
import type { Translated } from '../../contract/core/messages.ts';
import type { JobHandlers } from '../jobs/index.ts';

export interface Caller {
  userId: number;
  roles: string[];
  permissions: string[];
  /** Permissions are withheld until the user has an authenticator app. */
  mustSetUpTotp: boolean;
  downloadsBarred: boolean;
}

export interface CallContext {
  /** Reading it in a public call without a signed-in user answers 401. */
  readonly caller: Caller;
  /** For a public call: the caller, if someone is signed in. */
  visitor: Caller | undefined;
  /** The token that the request carried, valid or not. */
  token: string | undefined;
  /** The handler's input, parsed. */
  input: unknown;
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
  handlers: Record<string, ((input: never, context: CallContext) => unknown) & { describe?: Describe }>;
}

export type Authenticate = (token: string) => Promise<Caller | undefined>;

/** What a call does and to whom, in words. */
export type Deed = Record<'action' | 'target' | 'details', Translated>;

/** Gets the input as it was sent, which may be invalid. */
export type Describe = (input: Record<string, unknown>) => Partial<Deed> | Promise<Partial<Deed>>;

/** Gives a handler its own words for the audit log. */
export const described = <Handle extends object>(handler: Handle, describe: Describe): Handle =>
  Object.assign(handler, { describe });

/** A call as the audit log hears of it. */
export interface Attempt {
  name: string;
  call: Call;
  /** Parsed if it is valid, else as it was sent. */
  input: unknown;
  caller: Caller;
  address: string;
  describe: Describe | undefined;
}

/** Stands around every call that needs a permission, allowed or not, and records what staff do. */
export type Audit = (attempt: Attempt, perform: () => unknown) => Promise<unknown>;

export type { CallOptions, Input, Output } from './client.ts';
export { CallError, failureOf, failureText, type Failure } from './failure.ts';
export { callServer, submitCall, uploadFile, useAction, useCall, type Action, type CallState } from './hooks.ts';

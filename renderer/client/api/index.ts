export type { Input, Output } from './client.ts';
export { callServer, prefetch, submitCall, uploadFile, useAction, useCall, type CallState } from './hooks.ts';
export { failureOf, failureText, type Failure } from '../failure.ts';
export { useAnswer, type Asked, type Read } from './use-answer.ts';

export type { Input, Output } from './client.ts';
export { callServer, prefetch, submitCall, uploadFile, useAction, useCall, type CallState } from './hooks.ts';
export { useAnswer, type Asked } from './use-answer.ts';

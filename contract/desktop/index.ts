export * from './actions.ts';
export * from './bridge.ts';
export * from './commands.ts';
export * from './events.ts';
export * from './state.ts';

export * from './declaration.ts';
export * from './drawing.ts';
export * from './measures.ts';
export * from './metrics.ts';
export * from './options.ts';
export * from './scope.ts';
export * from './sides.ts';

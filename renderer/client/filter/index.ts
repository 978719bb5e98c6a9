export * from './edit.ts';
export * from './hooks.ts';
export * from './named-fields.ts';
export * from './url.ts';
export * from './views.ts';

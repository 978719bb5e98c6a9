export * from './colours.ts';
export * from './layout.ts';
export * from './outlines.ts';
export * from './text.ts';

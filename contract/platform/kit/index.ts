export * from './fields.ts';
export * from './resource.ts';
export * from './pictures.ts';
export * from './naming.ts';
export * from './common-fields.ts';

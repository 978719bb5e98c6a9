export * from '../../../presentation/filter/edit.ts';
export * from './hooks.ts';
export * from '../../../presentation/filter/named-fields.ts';
export * from '../../../presentation/filter/url.ts';
export * from '../../../presentation/filter/views.ts';

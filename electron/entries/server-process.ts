import { cacheCompiledCode } from './compile-cache.ts';

cacheCompiledCode();
await import('../server-process.ts');

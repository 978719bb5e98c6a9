import { cacheCompiledCode } from './compile-cache.ts';

cacheCompiledCode();
await import('../index.ts');

import { enableCompileCache } from 'node:module';
import { join } from 'node:path';
import { profileDir } from '../../contract/platform/system/paths.ts';

/** Keeps the compiled form of what is imported after this, for the next start. */
export function cacheCompiledCode(): void {
  enableCompileCache(join(profileDir(), 'Code Cache', 'node'));
}

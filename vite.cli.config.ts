import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

/** The `portolan` command. Whatever is not a run-time dependency is bundled in. */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: 'cli/index.ts',
    target: 'node24',
    outDir: 'out/cli',
    reportCompressedSize: false,
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
  },
});

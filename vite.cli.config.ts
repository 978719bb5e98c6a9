import { defineConfig } from 'vite';
import { BUNDLED, BUNDLED_NEEDS, inlineLayouts } from './bundled.config.ts';
import manifest from './package.json' with { type: 'json' };

/** The `portolan` command. Whatever is not a run-time dependency is bundled in, and so are some that are. */
export default defineConfig({
  plugins: [inlineLayouts()],
  publicDir: false,
  ssr: {
    noExternal: true,
    external: [...Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)), ...BUNDLED_NEEDS],
  },
  build: {
    ssr: 'cli/index.ts',
    target: 'node24',
    outDir: 'out/cli',
    reportCompressedSize: false,
    // A running program keeps its whole text in memory.
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js', comments: { legal: true, jsdoc: false } } },
  },
});

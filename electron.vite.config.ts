import { defineConfig } from 'electron-vite';
import { BUNDLED, BUNDLED_NEEDS, inlineLayouts } from './bundled.config.ts';
import renderer from './vite.config.ts';

const DEV = { host: '127.0.0.1', port: Number(process.env.PORT ?? 8421) };

export default defineConfig(({ command }) => ({
  main: {
    plugins: [inlineLayouts()],
    build: {
      target: 'node24',
      externalizeDeps: { exclude: BUNDLED },
      rolldownOptions: {
        external: BUNDLED_NEEDS,
        input: { index: 'electron/entries/index.ts', 'server-process': 'electron/entries/server-process.ts' },
        output: { format: 'es', chunkFileNames: '[name]-[hash].js', comments: { legal: true, jsdoc: false } },
      },
    },
  },
  preload: {
    build: {
      target: 'node24',
      // A sandboxed preload is one CommonJS file that can require nothing but Electron.
      externalizeDeps: false,
      rolldownOptions: { input: 'preload/index.ts', output: { format: 'cjs', entryFileNames: 'index.cjs' } },
    },
  },
  // Only for hot reload. Vite itself builds the renderer, so that `portolan serve` needs nothing of Electron.
  ...(command === 'serve' && {
    renderer: {
      ...renderer,
      // Pages load through app://, so the socket for updates cannot take its address from the page.
      server: { host: DEV.host, port: DEV.port, strictPort: true, hmr: { ...DEV, protocol: 'ws' } },
    },
  }),
}));

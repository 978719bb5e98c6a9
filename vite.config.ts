import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

/** The renderer. One build serves the desktop app and the browser edition. */
export default defineConfig({
  root: resolve(import.meta.dirname, 'renderer'),
  // Routes are nested, so a relative path to an asset would miss.
  base: '/',
  plugins: [react()],
  define: { global: 'globalThis' },
  build: {
    target: ['chrome120', 'firefox128', 'safari17'],
    outDir: resolve(import.meta.dirname, 'out/renderer'),
    emptyOutDir: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 5000,
    rolldownOptions: { input: resolve(import.meta.dirname, 'renderer/index.html') },
  },
});

import { pathToFileURL } from 'node:url';
import type { Plugin } from 'vite';

/** Loading these file by file takes most of the server's start, and memory too. The others are native, or read files of their own. */
export const BUNDLED = [
  ...[
    'zod',
    'kysely',
    'pg',
    '@duckdb/node-api',
    'fastify',
    '@fastify/cookie',
    '@fastify/formbody',
    '@fastify/multipart',
  ],
  ...['@fastify/static', 'nodemailer', 'openid-client', 'file-type', 'jschardet'],
  ...['content-disposition', 'range-parser', 'opencc-js'],
  // For its table of codes: a bundle's import of JSON outside it loses the attribute that Node.js asks for.
  'i18n-iso-countries',
  ...['hash-wasm', 'prom-client', 'jpeg-js', 'otpauth', 'pure-rand', 'saxes', 'yauzl', 'yazl'],
];

/** What those ask for and no bundle can hold. */
export const BUNDLED_NEEDS = ['@duckdb/node-bindings', 'pg-native'];

/** The source reads the publishers' layouts from their folder. A bundle has no such folder, so it holds them. */
export const inlineLayouts = (): Plugin => ({
  name: 'inline-layouts',
  async load(id) {
    if (!id.endsWith('/import/layouts/files.ts')) return null;
    // Imported here, since a config file is itself bundled, and the module would lose its folder.
    const { LAYOUT_FILES } = (await import(pathToFileURL(id).href)) as { LAYOUT_FILES: unknown[] };
    return `export const LAYOUT_FILES = ${JSON.stringify(LAYOUT_FILES)};`;
  },
});

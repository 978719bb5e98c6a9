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
  ...[
    '@fastify/static',
    'nodemailer',
    'openid-client',
    'libphonenumber-js',
    'file-type',
    'jschardet',
    'ics',
    'maxmind',
  ],
  ...['prom-client', 'jpeg-js', 'otpauth', 'pure-rand', 'saxes', 'yauzl', 'yazl'],
];

/** What those ask for and no bundle can hold. */
export const BUNDLED_NEEDS = ['@duckdb/node-bindings', 'pg-native'];

import { dirname } from 'node:path';
import { cachedProgram, createEnvironment } from './conda.js';

/** Gives a conda environment with Trino and its Java. */
export async function ensureTrino() {
  if (process.env.PORTOLAN_TEST_TRINO) return process.env.PORTOLAN_TEST_TRINO;
  const java = await cachedProgram({
    name: 'trino-434',
    program: 'bin/java',
    title: 'Trino',
    advice: 'Install micromamba, or name a conda environment with trino-server in PORTOLAN_TEST_TRINO.',
    install: (folder) => createEnvironment(folder, 'trino-server=434'),
  });
  return dirname(dirname(java));
}

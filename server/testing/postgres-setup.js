import { startPostgres } from './postgres.js';

export async function setup(project) {
  const { url, remove } = await startPostgres();
  project.provide('postgresUrl', url);
  return remove;
}

import { startTrino } from './trino.js';

export async function setup(project) {
  const { config, remove } = await startTrino();
  project.provide('trino', config);
  return remove;
}

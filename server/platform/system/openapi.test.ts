import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, it } from 'vitest';
import { calls } from '../../../contract/calls.ts';
import { testServer } from '../../testing/workspace.ts';

it('describes every call, with references that resolve and answers that fit', async () => {
  const { visitor, owner } = await testServer();
  const document = await (await visitor.send('openApi')).json();
  const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.values(methods).map((one) => ({ path, ...one })),
  );
  expect(operations.map(({ operationId }) => operationId).sort()).toEqual(Object.keys(calls).sort());
  for (const { path, parameters } of operations) {
    expect(
      parameters.filter((one) => one.in === 'path').map(({ name }) => name),
      path,
    ).toEqual(path.match(/(?<=\{)\w+/g) ?? []);
  }
  for (const [, pointer] of JSON.stringify(document).matchAll(/"\$ref":"#\/([^"]+)"/g)) {
    expect(
      pointer.split('/').reduce((part, key) => part?.[key], document),
      pointer,
    ).toBeDefined();
  }
  for (const name of ['getInfo', 'getRouters', 'regions']) {
    const { schema } = operations.find(({ operationId }) => operationId === name).responses[200].content[
      'application/json'
    ];
    const fits = new Ajv2020({ strict: false }).compile({ ...schema, components: document.components });
    expect(fits(await owner.envelope(name)), JSON.stringify(fits.errors)).toBe(true);
    expect(fits({ code: 200, data: 5, roles: 5 })).toBe(false);
  }
});

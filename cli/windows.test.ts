import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { CLI } from '../server/testing/built-cli.ts';
import { temporaryDir } from '../server/testing/workspace.ts';

const STRICT = ['--import', new URL('../server/testing/refuse-open-files.js', import.meta.url).href];
const COFFEE = `Month,Reporter,Flow,Partner,HS code,Value (USD),Weight (kg)
2025-01,Germany,Import,Brazil,090111,600000,100000
`;

it.skipIf(process.platform !== 'linux')(
  'moves and deletes no open file, in a long path with spaces and Chinese',
  async () => {
    const cwd = join(temporaryDir(), "王 O'Neil [贸易]", 'long '.repeat(40).trim());
    mkdirSync(cwd, { recursive: true });
    const run = async (...args) =>
      JSON.parse((await promisify(execFile)(process.execPath, [...STRICT, CLI, ...args, '--json'], { cwd })).stdout);
    writeFileSync(join(cwd, '咖啡.csv'), COFFEE);
    await run('import', '咖啡.csv', '--data', '数据');
    await run('export', '咖啡.xlsx', '--data', '数据');
    await run('backup', '备份.zip', '--data', '数据');
    await run('restore', '备份.zip', '--data', '新 数据');
    await run('export', '咖啡.csv', '--data', '新 数据');
    expect(readFileSync(join(cwd, '咖啡.csv'), 'utf8')).toMatch(/HS code.*\n.*600000/s);
  },
);

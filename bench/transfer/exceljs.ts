// The exceljs baselines. `runExceljs` evaluates each in a process of its own, which holds nothing else, and prints an `Outcome`.
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import ExcelJS from 'exceljs';

const VALUE = 20;
const totals = { records: 0, valueUsd: 0 };
let ms = 0;

async function read(path: string): Promise<void> {
  const start = performance.now();
  for await (const sheet of new ExcelJS.stream.xlsx.WorkbookReader(path, { sharedStrings: 'cache' })) {
    for await (const row of sheet) {
      if (row.number === 1) continue;
      totals.records++;
      totals.valueUsd += Number(row.getCell(VALUE).value);
    }
  }
  ms = performance.now() - start;
}

/** The source has a JSON object on each line. Parsing it is not timed. */
async function write(source: string, filename: string, useSharedStrings: boolean): Promise<void> {
  const start = performance.now();
  const book = new ExcelJS.stream.xlsx.WorkbookWriter({ filename, useSharedStrings, useStyles: true });
  const sheet = book.addWorksheet('Records');
  let parsingMs = 0;
  for await (const line of createInterface(createReadStream(source))) {
    const before = performance.now();
    const record = JSON.parse(line) as Record<string, string | number | null>;
    const cells = Object.values({ ...record, Date: new Date(String(record.Date)) });
    parsingMs += performance.now() - before;
    if (totals.records++ === 0) sheet.addRow(Object.keys(record)).commit();
    sheet.addRow(cells).commit();
    totals.valueUsd += Number(cells[VALUE - 1]);
  }
  sheet.commit();
  await book.commit();
  ms = performance.now() - start - parsingMs;
}

const [task, input = '', output = ''] = process.argv.slice(1);
await (task === 'read' ? read(input) : write(input, output, task === 'write-shared'));
console.log(JSON.stringify({ ...totals, ms, peak: process.resourceUsage().maxRSS * 1024 }));

import { writeSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';

let timer;
parentPort.on('message', (run) => {
  clearTimeout(timer);
  timer = setTimeout(() => {
    writeSync(2, `Run ${run} hangs on ${workerData.path}\n`);
    process.kill(process.pid, 'SIGKILL');
  }, workerData.limit);
});

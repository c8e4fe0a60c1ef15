import { parentPort, workerData } from 'node:worker_threads';
import { type SharedScreening, screenBatches } from '../queue/scope/screen-all.ts';
import { loadMode } from './index.ts';

const shared: SharedScreening = workerData;
void loadMode(shared.run.config.mode).then((mode) => parentPort?.postMessage([...screenBatches(shared, mode)]));

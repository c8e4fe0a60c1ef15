import { parentPort, workerData } from 'node:worker_threads';
import { modeOf } from '../model/run.ts';
import { type SharedScreening, screenBatches } from '../queue/scope/screen-all.ts';
import { services } from './runs.ts';

const shared: SharedScreening = { ...workerData, run: { ...workerData.run, services } };
void modeOf(shared.run).then((mode) => parentPort?.postMessage([...screenBatches(shared, mode)]));

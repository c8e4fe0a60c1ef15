import { serveBatches } from '../../platform/threads.ts';
import { analyseBatch, type Job } from './batch.ts';

void serveBatches((root: string) => (jobs: Job[]) => analyseBatch(root, jobs));

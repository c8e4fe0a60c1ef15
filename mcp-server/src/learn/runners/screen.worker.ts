import { serveBatches } from '../../platform/threads.ts';
import { modeOf } from '../model/run.ts';
import { type Candidate, screener } from '../queue/scope/screen.ts';
import type { Screening } from '../queue/scope/screen-all.ts';
import { services } from './runs.ts';

void serveBatches(async (data: Omit<Screening, 'candidates'>) => {
  const run = { ...data.run, services };
  const screen = screener(run, await modeOf(run), data.maxBytes);
  return (batch: Candidate[]) => batch.map(screen);
});

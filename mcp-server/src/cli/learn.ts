import type { Command } from 'commander';
import { registerCheckTranslation } from './learn/check-translation.ts';
import { registerLooper } from './learn/looper.ts';
import { registerRollback } from './learn/rollback.ts';
import { registerRun } from './learn/run.ts';
import { registerSchedule } from './learn/schedule.ts';
import { registerSearch } from './learn/search.ts';
import { registerSite } from './learn/site.ts';
import { registerStatus } from './learn/status.ts';
import { registerTick } from './learn/tick.ts';
import { registerTransform } from './learn/transform.ts';
import { registerWork } from './learn/work.ts';

export function register(command: Command): void {
  registerRun(command);
  registerStatus(command);
  registerTick(command);
  registerWork(command);
  registerSchedule(command);
  registerTransform(command);
  registerRollback(command);
  registerLooper(command);
  registerCheckTranslation(command);
  registerSite(command);
  registerSearch(command);
}

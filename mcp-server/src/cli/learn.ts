import type { Command } from 'commander';
import { registerRun } from './learn/run.ts';

export async function register(command: Command, subcommand?: string): Promise<void> {
  registerRun(command);
  // A lock is often short, and need not wait for the code of the other commands.
  if (subcommand === 'init' || subcommand === 'refresh') return;
  (await import('./learn/status.ts')).registerStatus(command);
  (await import('./learn/tick.ts')).registerTick(command);
  (await import('./learn/work.ts')).registerWork(command);
  (await import('./learn/schedule.ts')).registerSchedule(command);
  (await import('./learn/transform.ts')).registerTransform(command);
  (await import('./learn/rollback.ts')).registerRollback(command);
  (await import('./learn/looper.ts')).registerLooper(command);
  (await import('./learn/check-translation.ts')).registerCheckTranslation(command);
  (await import('./learn/site.ts')).registerSite(command);
  (await import('./learn/search.ts')).registerSearch(command);
}

// What phases 4 and 4.5 keep between calls.
import { slot } from '../model/audit.ts';
import type { ProjectCommands } from './commands/command.ts';
import type { Lack } from './dependencies/scan.ts';
import type { SmokeRun } from './smoke/run.ts';
import type { TestInventory } from './suite/assertions.ts';
import type { SuiteRun } from './suite/run.ts';

export const commandsSlot = slot<ProjectCommands>('runtime.commands');
export const inventorySlot = slot<TestInventory>('runtime.inventory');
export const suiteRunsSlot = slot<SuiteRun[]>('runtime.suiteRuns');
/** The latest start, with the observations of every run. */
export const smokeRunSlot = slot<SmokeRun>('runtime.smokeRun');
export const lacksSlot = slot<Lack[]>('runtime.lacks');

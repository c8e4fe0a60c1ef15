// What phases 4 and 4.5 keep between calls.
import { slot } from '../model/audit.ts';
import type { ProjectCommands } from '../runtime/commands/command.ts';
import type { MissingDependency } from '../runtime/dependencies/scan.ts';
import type { SmokeRun } from '../runtime/smoke/run.ts';
import type { TestInventory } from '../runtime/suite/assertions.ts';
import type { SuiteRun } from '../runtime/suite/run.ts';

export const commandsSlot = slot<ProjectCommands>('runtime.commands');
export const inventorySlot = slot<TestInventory>('runtime.inventory');
export const suiteRunsSlot = slot<SuiteRun[]>('runtime.suiteRuns');
/** The latest start, with the observations of every run. */
export const smokeRunSlot = slot<SmokeRun>('runtime.smokeRun');
export const missingDependenciesSlot = slot<MissingDependency[]>('runtime.lacks');
/** The test commands that ran, as they were given. */
export const suiteCommandsSlot = slot<{ command: string; cwd: string }[]>('runtime.suiteCommands');

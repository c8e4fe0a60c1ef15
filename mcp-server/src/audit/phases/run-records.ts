// What phases 4 and 4.5 keep between calls.
import * as z from 'zod';
import { slot } from '../model/audit.ts';
import { projectCommands } from '../runtime/commands/schema.ts';
import { missingDependency } from '../runtime/dependencies/scan.ts';
import { smokeRun } from '../runtime/smoke/run.ts';
import { testInventory } from '../runtime/suite/assertions.ts';
import { suiteRun } from '../runtime/suite/run.ts';

export const commandsSlot = slot('runtime.commands', projectCommands);
export const inventorySlot = slot('runtime.inventory', testInventory);
export const suiteRunsSlot = slot('runtime.suiteRuns', z.array(suiteRun));
/** The latest start, with the observations of every run. */
export const smokeRunSlot = slot('runtime.smokeRun', smokeRun);
export const missingDependenciesSlot = slot('runtime.lacks', z.array(missingDependency));
/** The test commands that ran, as they were given. */
export const suiteCommandsSlot = slot(
  'runtime.suiteCommands',
  z.array(z.object({ command: z.string(), cwd: z.string() })),
);

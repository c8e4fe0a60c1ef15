// Input and wording that the tools which run a project share.

import * as z from 'zod';
import { resolveInside } from '../../platform/paths.ts';
import { requireFolder } from '../model/files.ts';
import type { ProjectType } from '../model/schema/common.ts';
import { commandField } from '../model/schema/probe.ts';
import { kindOfCommand, type ProjectCommands } from './commands/command.ts';
import { describeStart, planStart, type Start } from './commands/plan.ts';
import { START_KINDS } from './commands/schema.ts';

export const setupField = z
  .array(commandField)
  .max(10)
  .default([])
  .describe('Commands to run first, such as an install. Nothing is installed otherwise.');

export const envField = z
  .record(z.string().regex(/^\w+$/), z.string())
  .default({})
  .describe('Extra environment variables.');

export const SETUP_MS = 10 * 60_000;
export const NOT_PERMITTED = 'The user did not permit the run.';

/** Before anything runs, so that a slip in the last command does not cost the first. */
export function requireFolders(root: string, commands: { cwd?: string }[]): void {
  for (const { cwd = '.' } of commands) requireFolder(resolveInside(root, cwd));
}

export function installHint({ install, test, start }: ProjectCommands): string {
  const manager = [...install, ...test, ...start]
    .map(({ command }) => /^(pnpm|yarn|bun) /.exec(command)?.[1])
    .find(Boolean);
  const standIn = manager ? ` If ${manager} itself is absent, write \`npx -y ${manager}\` for it in each command.` : '';
  const commands = install.length > 0 ? ` (${install.map(describeStart).join('; ')})` : '';
  return `If the project's own packages are absent, call again with their install as \`setup\`${commands}.${standIn} Install nothing else outside the project.`;
}

export const startField = commandField.extend({
  kind: z.enum(START_KINDS).optional().describe('What it starts. For static, stoa serves `cwd` itself.'),
  env: envField,
  ports: z.array(z.int().min(1).max(65_535)).optional().describe('Only for docker compose: the ports it publishes.'),
});

/** The starts that were given, with what is known of each; else the project's own. */
export function chooseStarts(
  type: ProjectType,
  found: ProjectCommands,
  given?: z.output<typeof startField>[],
): Start[] {
  const described = given?.map((start): Start => {
    const known = found.start.find(({ command, cwd }) => command === start.command && cwd === start.cwd);
    // A command that only adds arguments to a known one needs the same build.
    const { build, rebuild } =
      found.start.find(({ command, cwd }) => start.command.startsWith(`${command} `) && cwd === start.cwd) ?? {};
    return { build, rebuild, ...known, ...start, kind: start.kind ?? known?.kind ?? kindOfCommand(start.command) };
  });
  return described ?? planStart(type, found.start);
}

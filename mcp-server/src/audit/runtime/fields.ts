// Input and wording that runTests and smokeTest share.
import * as z from 'zod';
import { resolveInside } from '../../platform/paths.ts';
import { requireFolder } from '../model/files.ts';
import type { ProjectCommands } from './commands/command.ts';
import { describeStart } from './commands/plan.ts';

export const commandField = z.strictObject({
  command: z.string().trim().min(1).describe('A shell command.'),
  cwd: z.string().default('.').describe('The folder to run it in, relative to the project.'),
});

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

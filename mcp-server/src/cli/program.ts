import type { Command } from 'commander';
import { stoaVersion } from '../platform/version.ts';

interface Group {
  summary: string;
  load(): Promise<{ register(command: Command, subcommand?: string): void | Promise<void> }>;
}

const GROUPS: Record<string, Group> = {
  status: { summary: 'show every workflow of this project and its worktrees', load: () => import('./status.ts') },
  refine: { summary: 'improve work until stated criteria hold', load: () => import('./refine.ts') },
  sessions: { summary: 'say what past sessions claimed, cost and delivered', load: () => import('./sessions.ts') },
  arc: { summary: 'say whether a recurring loop still earns its cost', load: () => import('./arc.ts') },
  audit: { summary: 'measure a codebase, and check or compare audit reports', load: () => import('./audit.ts') },
  learn: { summary: 'explain, transform or translate every file of a scope', load: () => import('./learn.ts') },
  doctor: { summary: 'check the installation, with a fix for each fault', load: () => import('./doctor.ts') },
  call: { summary: 'call one MCP tool with JSON, and print its JSON', load: () => import('./call.ts') },
};

/** Only the wanted groups are loaded, so that one command does not pay for the others. */
export async function buildProgram(
  program: Command,
  wanted: (group: string) => boolean,
  subcommand?: string,
): Promise<Command> {
  program
    .name('stoa')
    .description('Agent workflows whose results you can trust: the model judges, code computes and verifies.')
    .version(stoaVersion())
    .enablePositionalOptions()
    .showHelpAfterError('(add --help for the usage)')
    .exitOverride();
  for (const [name, { summary, load }] of Object.entries(GROUPS)) {
    const command = program.command(name).description(summary);
    if (wanted(name)) await (await load()).register(command, subcommand);
  }
  return program;
}

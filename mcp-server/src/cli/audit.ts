import type { Command } from 'commander';
import { register as survey } from './audit/survey.ts';

export async function register(command: Command, subcommand?: string): Promise<void> {
  survey(command);
  // Loading the report's schemas would take longer than a small survey does.
  if (subcommand === 'survey') return;
  const others = [
    import('./audit/reports.ts'),
    import('./audit/gate.ts'),
    import('./audit/reproduce.ts'),
    import('./audit/contribution.ts'),
    import('./audit/coordination.ts'),
  ];
  for (const other of await Promise.all(others)) other.register(command);
}

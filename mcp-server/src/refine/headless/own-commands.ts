// A headless agent may run the loop's own commands. stoa would run them after it anyway.
import { join } from 'node:path';
import { writeAtomic } from '../../platform/files.ts';
import { sha256 } from '../../platform/hash.ts';
import { toPosix } from '../../platform/paths.ts';
import type { Project } from '../../platform/project.ts';
import { readShell } from '../../platform/shell.ts';
import { workflowDir } from '../../workflow/record.ts';
import type { Loop } from '../loop.ts';

export interface OwnCommands {
  /** What the agent is told that it may run. */
  lines: string[];
  /** The client's permission rules for that. */
  rules: string[];
}

// The client matches no rule against a whole line that holds a pipe, a group or a nested command.
const NEEDS_SCRIPT = /[|(`{*\n]/;

/** A star in a rule would be a wildcard, and allow much more than the command. */
function rulesFor(command: string): string[] {
  const isPipeline = command.includes('|') && !/[;&(`{\n]|\|\|/.test(command);
  const parts = isPipeline ? readShell(command).map(({ text }) => text) : [command];
  return command.includes('*') ? [] : parts.map((part) => `Bash(${part.replace(/[\\()]/g, '\\$&')})`);
}

/** A command that no rule can allow is written to a script in the private store, which a rule can. */
export function ownCommands(project: Project, { id, criteria, objective }: Loop): OwnCommands {
  const checks = criteria.flatMap((criterion) => (criterion.kind === 'judged' ? [] : criterion.command));
  const own: OwnCommands = { lines: [], rules: [] };
  for (const command of new Set([objective?.command ?? [], checks].flat())) {
    own.rules.push(...rulesFor(command));
    if (!NEEDS_SCRIPT.test(command)) {
      own.lines.push(command);
      continue;
    }
    const script = join(workflowDir(project, id), 'commands', `${sha256(command).slice(0, 8)}.sh`);
    writeAtomic(script, `${command}\n`, { durable: false });
    const line = `sh ${JSON.stringify(toPosix(script))}`;
    own.lines.push(`# For: ${command.replaceAll('\n', '; ')}\n${line}`);
    own.rules.push(...rulesFor(line));
  }
  return own;
}

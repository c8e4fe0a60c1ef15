// A headless agent may run the loop's own commands. stoa would run them after it anyway.
import { join } from 'node:path';
import { bashRulesFor, fitsOneRule } from '../../client/permission-rules.ts';
import { writeAtomic } from '../../platform/files.ts';
import { sha256 } from '../../platform/hash.ts';
import { toPosix } from '../../platform/paths.ts';
import type { Project } from '../../platform/project.ts';
import { workflowDir } from '../../workflow/record.ts';
import type { Loop } from '../loop.ts';

export interface OwnCommands {
  /** What the agent is told that it may run. */
  lines: string[];
  /** The client's permission rules for that. */
  rules: string[];
}

/** A command that no rule can allow is written to a script in the private store, which a rule can. */
export function ownCommands(project: Project, { id, criteria, objective }: Loop): OwnCommands {
  const checks = criteria.flatMap((criterion) => (criterion.kind === 'judged' ? [] : criterion.command));
  const own: OwnCommands = { lines: [], rules: [] };
  for (const command of new Set([objective?.command ?? [], checks].flat())) {
    own.rules.push(...bashRulesFor(command));
    if (fitsOneRule(command)) {
      own.lines.push(command);
      continue;
    }
    const script = join(workflowDir(project, id), 'commands', `${sha256(command).slice(0, 8)}.sh`);
    writeAtomic(script, `${command}\n`, { durable: false });
    const line = `sh ${JSON.stringify(toPosix(script))}`;
    own.lines.push(`# For: ${command.replaceAll('\n', '; ')}\n${line}`);
    own.rules.push(...bashRulesFor(line));
  }
  return own;
}

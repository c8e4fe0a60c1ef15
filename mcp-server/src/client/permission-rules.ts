// How the client matches a command against its `Bash(…)` permission rules.
import { readShell } from '../platform/shell.ts';

/** The client matches no rule against a whole line that holds a pipe, a group or a nested command. */
export function fitsOneRule(command: string): boolean {
  return !/[|(`{*\n]/.test(command);
}

/** A star in a rule would be a wildcard, and allow much more than the command. */
export function bashRulesFor(command: string): string[] {
  const isPipeline = command.includes('|') && !/[;&(`{\n]|\|\|/.test(command);
  const parts = isPipeline ? readShell(command).map(({ text }) => text) : [command];
  return command.includes('*') ? [] : parts.map((part) => `Bash(${part.replace(/[\\()]/g, '\\$&')})`);
}

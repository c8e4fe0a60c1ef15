import type { Finder, ProjectCommand, ProjectCommands } from './command.ts';
import { findCargoCommands, findGoCommands, findJavaCommands } from './compiled.ts';
import { findNodeCommands, findStaticPages } from './node.ts';
import { markPageServers } from './page-servers.ts';
import { findPythonCommands } from './python.ts';
import { openSources } from './sources.ts';
import { findComposeCommands, findMakeCommands, findReadmeCommands } from './written.ts';

export type { ProjectCommand, ProjectCommands, StartCommand } from './command.ts';

// In order of trust: a manifest is run every day, a README goes stale.
const FINDERS: Finder[] = [
  findNodeCommands,
  findPythonCommands,
  findCargoCommands,
  findGoCommands,
  findJavaCommands,
  findMakeCommands,
  findComposeCommands,
  findReadmeCommands,
  findStaticPages,
  markPageServers,
];

function distinct<Command extends ProjectCommand>(commands: Command[]): Command[] {
  const key = ({ command, cwd }: Command): string => `${cwd} ${command.replace(/^(npm|pnpm|yarn) run /, '$1 ')}`;
  const first = new Map(commands.toReversed().map((command) => [key(command), command]));
  return commands.filter((command) => first.get(key(command)) === command);
}

/** How the project says that it is started and tested. Runs nothing. `files` are relative, with forward slashes. */
export function findCommands(root: string, files: readonly string[]): ProjectCommands {
  const sources = openSources(root, files);
  const found: ProjectCommands = { start: [], test: [], install: [], problems: [] };
  for (const find of FINDERS) find(sources, found);
  return { ...found, start: distinct(found.start), test: distinct(found.test) };
}

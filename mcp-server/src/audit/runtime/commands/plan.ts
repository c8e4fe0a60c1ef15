import type { ProjectType } from '../../model/schema/common.ts';
import type { StartCommand, StartKind } from './command.ts';

export type Start = Omit<StartCommand, 'source'> & { env?: Record<string, string> };

/** What may stand for a product of each type, the best first. */
const KINDS: Record<ProjectType, StartKind[]> = {
  web_frontend: ['frontend', 'server', 'static', 'program'],
  backend_api: ['server', 'program', 'frontend'],
  fullstack: ['server', 'program', 'frontend', 'static'],
  cli_tool: ['cli', 'program'],
  library_sdk: ['library'],
  data_pipeline: ['program', 'cli'],
  game: ['frontend', 'static', 'server', 'program', 'cli'],
  other: ['frontend', 'server', 'cli', 'program', 'static', 'library'],
};

function best(candidates: StartCommand[], kinds: StartKind[]): StartCommand[] {
  // stoa's own server would hide the faults of the project's.
  const own = candidates.filter(({ servesPages }) => servesPages);
  const fitting = kinds.flatMap((kind) => [
    ...(kind === 'static' ? own : []),
    ...candidates.filter((candidate) => candidate.kind === kind),
  ]);
  // A monorepo's own command knows more than those of its parts, unless it only might be the right kind.
  const atTop = fitting.find(({ cwd, kind }) => cwd === '.' && kind !== 'program' && kind !== 'static');
  return fitting.length > 0 ? [atTop ?? (fitting[0] as StartCommand)] : [];
}

/** What to start for a product of this type, in order. Empty if the project gives no way. */
export function planStart(type: ProjectType, candidates: StartCommand[]): StartCommand[] {
  if (type !== 'fullstack') return best(candidates, KINDS[type]);
  const pair = [...best(candidates, ['server']), ...best(candidates, ['frontend'])];
  return pair.length === 2 ? pair : best(candidates, KINDS.fullstack);
}

export type Check = 'serve' | 'help' | 'import' | 'launch' | 'finish';

/** How one tells that this start succeeded. */
export function checkFor(type: ProjectType, { kind, library }: Start): Check {
  if (kind === 'library') return library ? 'import' : 'finish';
  if (['frontend', 'server', 'static'].includes(kind)) return 'serve';
  if (type === 'data_pipeline') return 'finish';
  if (type === 'game') return 'launch';
  if (kind === 'cli' || type === 'cli_tool') return 'help';
  if (type === 'library_sdk') return 'finish';
  return type === 'other' ? 'launch' : 'serve';
}

export function describeStart({ command, cwd }: Pick<Start, 'command' | 'cwd'>): string {
  return cwd === '.' ? command : `${command} (in ${cwd})`;
}

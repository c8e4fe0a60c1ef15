import { basename } from 'node:path';
import { vi } from 'vitest';
import { Recording, transcriptPath } from '../arc/recorded.ts';
import { callInProcess } from '../support/in-process.ts';
import { type Folder, makeRepo, scratch } from '../support/scratch.ts';

/** A project with a client home of its own. */
export function recordedProject(project: Folder = makeRepo({ 'README.md': 'Shop\n' })) {
  const home = scratch();
  vi.stubEnv('CLAUDE_CONFIG_DIR', home);
  const record = (cwd = project.root) => new Recording(transcriptPath(home, cwd), cwd);
  const audit = (input = {}, via = 'cli') => callInProcess(project.root, 'auditSessions', input, { via });
  return { project, home, record, audit };
}

export const idOf = (session: Recording) => basename(session.path, '.jsonl');
export const numbered = (name: string, count: number) =>
  Array.from({ length: count }, (_, at) => `const ${name}${at} = ${at};\n`).join('');

// A project whose benchmark prints a known cost, so that every decision has a right answer.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { callInProcess } from '../support/in-process.ts';
import { Folder, makeRepo, scratch } from '../support/scratch.ts';

export const MINIMIZE = '--minimize "sh bench.sh"';
export const GUARD = '--until "cmd: sh check.sh"';

/** The work: what it costs for one item, and the answer that it gives. */
export const work = (cost: number | string, answer = 42) => ({ 'work.sh': `cost=${cost}\nanswer=${answer}\n` });

/** `noise` is shell arithmetic over `run`, the number of runs so far, and is added to the value. */
export function costlyProject({ noise = '0', files = {} } = {}) {
  const counter = join(scratch(), 'runs');
  const repo = makeRepo({
    ...work(1000),
    'bench.sh': `. ./work.sh\nitems=100\necho >> '${counter}'\nrun=$(wc -l < '${counter}')\necho "total $((cost * items + ${noise})) units"\n`,
    'check.sh': '. ./work.sh\n[ "$answer" = 42 ]\n',
    'notes.txt': 'mine\n',
    ...files,
  });
  return { repo, runs: () => (existsSync(counter) ? readFileSync(counter, 'utf8').length : 0) };
}

export const shrunken = (folder: Folder) => ({ 'bench.sh': folder.read('bench.sh').replace('items=100', 'items=10') });

export async function begin(repo: Folder, flags: string) {
  const call = (tool: string, input = {}, caller = {}) =>
    callInProcess(repo.root, tool, input, { session: 'S', ...caller });
  const started = await call('startRefineLoop', { arguments: `"make it cheap" ${flags}` });
  const folder = new Folder(started.worktree?.path ?? repo.root);
  function attempt(files: Record<string, string | null>, action = 'Try', more = {}) {
    folder.write(files);
    return call('recordIteration', { action, ...more });
  }
  return { started, call, folder, attempt };
}

export const subjectsOf = (repo: Folder, branch: string) =>
  repo.git('log', '--reverse', '--format=%s', `main..${branch}`).trim().split('\n').filter(Boolean);

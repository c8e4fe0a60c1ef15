import { readCheck } from '../../../mcp-server/src/refine/verify/check/check.ts';

type Files = Record<string, string | null>;

/** A check and a loop's edits over files in memory, for the rules that run nothing. */
export async function inMemory(command: string, files: Files, edits: Files = {}, flags = {}) {
  const snapshot = (all: Files) => ({
    paths: new Set(Object.keys(all).filter((path) => all[path] !== null)),
    text: async (path: string) => all[path] ?? undefined,
    load: async () => {},
    tree: 'start',
    trees: { project: { root: '/project' } },
  });
  const start = snapshot(files);
  const isMeasurement = command.startsWith('metric: ');
  const spec = {
    command: command.replace('metric: ', ''),
    folder: '.',
    isMeasurement,
    mayEdit: [],
    protect: [],
    ...flags,
  };
  const edited = Object.entries(edits).map(([path, after]) => ({
    path,
    before: files[path] ?? undefined,
    after: after ?? undefined,
  }));
  return { check: await readCheck(spec, start), start, work: snapshot({ ...files, ...edits }), edited, isMeasurement };
}

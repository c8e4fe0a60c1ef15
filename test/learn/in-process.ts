import { callInProcess } from '../support/in-process.ts';
import { makeRepo } from '../support/scratch.ts';

/** A repository with its scope locked, whose tools are called in this process. */
export async function lockedInProcess(files: Record<string, string | Buffer>, request = {}) {
  const repo = makeRepo(files);
  const call = (tool: string, input = {}, caller = {}) => callInProcess(repo.root, tool, input, caller);
  const locked = await call('lockManifest', { scope: ['.'], ...request });
  return { repo, call, locked };
}

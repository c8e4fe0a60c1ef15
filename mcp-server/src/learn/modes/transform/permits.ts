// Whether this clone's user has allowed a contract's commands. It is private: no commit, and no pre-approved tool, sets it.
import { readText, writeAtomic } from '../../../platform/files.ts';
import { sha256 } from '../../../platform/hash.ts';
import { openStore, storePath } from '../../../platform/store.ts';
import type { Run } from '../../model/run.ts';
import { contractOf } from './contract.ts';

/** What a command does depends on what the workers write, so a permit holds for one whole contract. */
function digestOf(run: Run): string {
  return sha256(JSON.stringify(contractOf(run)));
}

/** Outside the run's private folder, which cleanup removes. */
export function permitPath({ project, id }: Run): string {
  return storePath(project, 'learn-permits', id);
}

export function isPermitted(run: Run): boolean {
  return readText(permitPath(run)) === digestOf(run);
}

/** Only from a call that showed the commands to the user, or that the user made. */
export function permitCommands(run: Run): void {
  openStore(run.project);
  writeAtomic(permitPath(run), digestOf(run));
}

// Whether an artifact still stands as it was checked.
import type { Manifest } from '../../model/mode.ts';
import { type Entry, isFolder, type Run } from '../../model/run.ts';
import { artifactHash, contentHash, readIfFile } from './hashes.ts';

/** Gives a function that says in a sentence why an entry's artifact is stale, if it is. It reads each source once. */
export function stalenessTest(run: Run, manifest: Manifest): (entry: Entry) => string | undefined {
  const changes = new Map<Entry, string | undefined>();
  const findChange = (entry: Entry): string | undefined => {
    if (isFolder(entry))
      return manifest.childrenOf(entry).some(changeOf) ? 'A source in this folder has changed' : undefined;
    const source = readIfFile(`${run.project.root}/${entry.path}`);
    if (!source) return 'The source has been deleted';
    return contentHash(source) === entry.hash ? undefined : 'The source has changed';
  };
  const changeOf = (entry: Entry): string | undefined => {
    if (!changes.has(entry)) changes.set(entry, findChange(entry));
    return changes.get(entry);
  };
  return (entry) => {
    const change = changeOf(entry);
    if (change) return `${change} since this was written.`;
    const onDisk = artifactHash(run, entry.targets);
    if (onDisk === entry.artifactHash) return undefined;
    return `The artifact has been ${onDisk ? 'edited' : 'deleted'} since it was checked.`;
  };
}

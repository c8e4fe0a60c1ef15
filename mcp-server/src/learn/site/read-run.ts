// A run's committed files, as a site shows them. An acceptance counts only while both of its hashes hold.
import { basename } from 'node:path';
import { isAnalysed, loadCodebase } from '../../code/index.ts';
import { truncate } from '../../platform/text.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { type Entry, isFolder, type Run } from '../model/run.ts';
import { artifactHash, contentHash, entryId, readIfFile } from '../queue/store/hashes.ts';
import { readReasons } from '../queue/store/pending.ts';
import { readEntries } from '../queue/store/run-state.ts';
import { arrange, type Item, type Site } from './model.ts';

function stateOf(run: Run, entry: Entry): Pick<Item, 'state' | 'remark'> {
  if (entry.parked) {
    return { state: 'open', remark: truncate(`Parked for a person. ${readReasons(run, entry).join(' ')}`, 300) };
  }
  if (entry.mark === '[ ]') return { state: 'open' };
  const source = isFolder(entry) ? undefined : readIfFile(`${run.project.root}/${entry.path}`);
  if (!isFolder(entry) && (!source || contentHash(source) !== entry.hash)) {
    return { state: 'stale', remark: `The source has ${source ? 'changed' : 'been deleted'} since this was written.` };
  }
  const onDisk = artifactHash(run, entry.targets);
  if (onDisk !== entry.artifactHash) {
    return { state: 'stale', remark: `The artifact has been ${onDisk ? 'edited' : 'deleted'} since it was checked.` };
  }
  return { state: entry.mark === '[x]' ? 'accepted' : 'provisional' };
}

async function importsOf(run: Run, items: Item[], context: ToolContext): Promise<[from: string, to: string][]> {
  if (!items.some(({ path }) => isAnalysed(path))) return [];
  const { edges } = await loadCodebase(run.project.root, {
    signal: context.signal,
    onProgress: (done, total) => context.progress('Reading imports', done, total),
  });
  return [...edges].flatMap(([from, leading]) => leading.map(({ to }): [string, string] => [from, to]));
}

export async function readSite(run: Run, context: ToolContext): Promise<Site> {
  const items = readEntries(run).entries.map(
    (entry): Item => ({ path: entry.path, targets: entry.targets, ...stateOf(run, entry) }),
  );
  const { targetLanguage } = run.config;
  const title = basename(run.project.root) + (targetLanguage ? ` (${targetLanguage})` : '');
  return arrange(title, items, await importsOf(run, items, context), (path) => entryId(run, path));
}

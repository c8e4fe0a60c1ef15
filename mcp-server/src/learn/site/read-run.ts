// A run's committed files, as a site shows them. An acceptance counts only while both of its hashes hold.
import { basename } from 'node:path';
import { type Codebase, isAnalysed, loadCodebase } from '../../code/index.ts';
import { truncate } from '../../platform/text.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import type { Entry, Run } from '../model/run.ts';
import { stalenessTest } from '../queue/store/freshness.ts';
import { entryId } from '../queue/store/hashes.ts';
import { readReasons } from '../queue/store/pending.ts';
import { readEntries } from '../queue/store/run-state.ts';
import { arrange, type Item, type Site } from './model.ts';

function stateOf(
  run: Run,
  entry: Entry,
  whyStale: (entry: Entry) => string | undefined,
): Pick<Item, 'state' | 'remark'> {
  if (entry.parked) {
    return { state: 'open', remark: truncate(`Parked for a person. ${readReasons(run, entry).join(' ')}`, 300) };
  }
  if (entry.mark === '[ ]') return { state: 'open' };
  const remark = whyStale(entry);
  if (remark) return { state: 'stale', remark };
  return { state: entry.mark === '[x]' ? 'accepted' : 'provisional' };
}

/** The project is parsed for notes, which cite it, and for any other run that has code in its scope. */
export async function readSite(run: Run, context: ToolContext): Promise<{ site: Site; codebase?: Codebase }> {
  const manifest = readEntries(run);
  const whyStale = stalenessTest(run, manifest);
  const items = manifest.entries.map(
    (entry): Item => ({ path: entry.path, targets: entry.targets, ...stateOf(run, entry, whyStale) }),
  );
  const { mode, targetLanguage } = run.config;
  const onProgress = (done: number, total: number): void => context.progress('Reading imports', done, total);
  const codebase =
    mode === 'understand' || items.some(({ path }) => isAnalysed(path))
      ? await loadCodebase(run.project.root, { signal: context.signal, onProgress })
      : undefined;
  const imports = [...(codebase?.edges ?? [])].flatMap(([from, leading]) =>
    leading.map(({ to }): [string, string] => [from, to]),
  );
  const title = basename(run.project.root) + (targetLanguage ? ` (${targetLanguage})` : '');
  return { site: arrange(title, items, imports, (path) => entryId(run, path)), codebase };
}

// The ids that other sources link to. Found once at each lock, so that no claim has to read the whole scope.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeAtomic } from '../../../../platform/files.ts';
import { relativeTo } from '../../../../platform/paths.ts';
import { formatTsv, parseTsv } from '../../../../platform/tsv.ts';
import type { RunView } from '../../../model/mode.ts';
import type { Run } from '../../../model/run.ts';
import { absolute, treeOf } from './places.ts';

const COLUMNS = ['source_path', 'id', 'linked_from'] as const;

function fileOf(run: Run): string {
  return absolute(run, `${run.root}/translation/linked_ids.tsv`);
}

export function recordLinkedIds(view: RunView): void {
  const { root } = view.run.project;
  const linkers = treeOf(view).likelyLinkers(view.manifest.entries.map(({ path }) => join(root, path)));
  const rows = [...linkers].flatMap(([page, ids]) =>
    [...ids].map(([id, [first = '']]) => ({
      source_path: relativeTo(root, page),
      id,
      linked_from: relativeTo(root, first),
    })),
  );
  const text = formatTsv(COLUMNS, rows);
  if (readText(fileOf(view.run)) !== text) writeAtomic(fileOf(view.run), text);
}

let last: { stamp: string; pages: Map<string, Map<string, string>> } | undefined;

/** Each id of a source that another links to, with one such source. */
export function linkedIdsOf(run: Run, path: string): ReadonlyMap<string, string> {
  const file = fileOf(run);
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) return new Map();
  const stamp = `${file} ${found.ino} ${found.mtimeMs} ${found.size}`;
  if (last?.stamp !== stamp) {
    const pages = new Map<string, Map<string, string>>();
    for (const { cells } of parseTsv(readText(file) ?? '', COLUMNS, file)) {
      pages.set(cells.source_path, (pages.get(cells.source_path) ?? new Map()).set(cells.id, cells.linked_from));
    }
    last = { stamp, pages };
  }
  return last.pages.get(path) ?? new Map();
}

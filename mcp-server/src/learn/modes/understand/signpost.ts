// The note on a folder that only leads to another, as each level of src/main/java/com/shop does.
import { readText } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { markdownText } from '../../../view/markdown/escape.ts';
import type { Manifest, Work } from '../../model/mode.ts';
import { ROOT_FOLDER, showPath } from '../../model/paths.ts';
import { type Entry, isFolder } from '../../model/run.ts';
import { linkTo } from './folder.ts';
import { noteHeader, readNote } from './note.ts';

function soleFolderIn(manifest: Manifest, folder: Entry): Entry | undefined {
  const [child, other] = manifest.childrenOf(folder);
  return child && !other && isFolder(child) ? child : undefined;
}

function endOfChain(manifest: Manifest, folder: Entry): Entry {
  const child = soleFolderIn(manifest, folder);
  return child ? endOfChain(manifest, child) : folder;
}

/** The folder whose note is about the whole scope: the root, or the end of the chain that starts there. */
export function topFolder(manifest: Manifest): Entry | undefined {
  const root = manifest.byPath(ROOT_FOLDER);
  return root && endOfChain(manifest, root);
}

/** The first paragraph of a note, unless it has links, which would break in another place. */
function openingOf(note: string): string {
  const prose = readNote(note).lines.map((line) => (line.startsWith('#') ? '' : line));
  const [first = ''] = prose
    .join('\n')
    .trim()
    .split(/\n\s*\n/);
  return /\][([]/.test(first) ? '' : first;
}

export function signpostNote({ run, entry, manifest }: Work): string | undefined {
  const child = soleFolderIn(manifest, entry);
  if (!child) return undefined;
  const end = endOfChain(manifest, child);
  const onward = end === child ? '' : `, which leads to ${linkTo(entry, end)}`;
  const opening = openingOf(readText(resolveInside(run.project.root, end.targets[0] ?? '')) ?? '');
  return [
    `${noteHeader(entry)}\n# ${markdownText(showPath(entry.path))}\n`,
    `The only part of this folder that is in the scope is ${linkTo(entry, child)}${onward}.\n`,
    ...(opening ? [`From the note there:\n\n${opening.replace(/^/gm, '> ')}\n`] : []),
  ].join('\n');
}

// From the sources in scope to the entries that they need: targets, groups, chunk sets and folders.

import { Refusal } from '../../../platform/errors.ts';
import { sha256 } from '../../../platform/hash.ts';
import type { Mode } from '../../model/mode.ts';
import { parentOf, ROOT_FOLDER, showPath } from '../../model/paths.ts';
import { type Entry, isFolder, type Mapping, type Route, type Run, type Source } from '../../model/run.ts';
import type { Scanned } from '../scope/screen.ts';
import { entryId, shortId } from '../store/hashes.ts';
import { UNTOUCHED } from '../store/marks.ts';

export const GROUP_FILES = 8;
const SMALL_BYTES = 16 * 1024;
// A name may have 255 bytes, and an editor's temporary file beside it takes some more.
const MAX_NAME_BYTES = 230;
const MAX_PATH_BYTES = process.platform === 'darwin' ? 1000 : 4000;
const SHOWN_CLASHES = 10;

function newEntry(
  run: Run,
  source: Source,
  subsetId: string,
  targets: string[],
  mapping: Mapping,
  route: Route,
): Entry {
  const { path, kind, bytes } = source;
  const isChunked = !isFolder(source) && bytes > run.config.chunkBytes;
  return {
    id: entryId(run, path),
    path,
    kind,
    bytes,
    hash: source.hash,
    subsetId,
    groupId: '',
    chunkSetId: isChunked ? `c-${source.hash.slice(0, 12)}` : '',
    targets,
    mapping,
    route,
    ...UNTOUCHED,
  };
}

/** Small neighbours that take the same route. */
function groupSmallFiles(files: Entry[], maxBytes: number): void {
  const filling = new Map<string, { id: string; files: number; bytes: number }>();
  for (const file of files) {
    if (file.groupId || file.bytes > Math.min(SMALL_BYTES, maxBytes)) continue;
    const key = `${file.route} ${parentOf(file.path)}`;
    let group = filling.get(key);
    if (!group || group.files === GROUP_FILES || group.bytes + file.bytes > maxBytes) {
      group = { id: `g${file.id.slice(1)}`, files: 0, bytes: 0 };
      filling.set(key, group);
    }
    group.files++;
    group.bytes += file.bytes;
    file.groupId = group.id;
  }
}

/** Joins the files that share a target, also through a third. */
function groupSharers(files: Entry[]): void {
  if (files.every(({ mapping }) => mapping === 'one_to_one')) return;
  const groups = new Map<string, Set<Entry>>();
  for (const file of files) {
    const [group = new Set<Entry>(), ...others] = new Set(file.targets.flatMap((target) => groups.get(target) ?? []));
    for (const member of [file, ...others.flatMap((other) => [...other])]) {
      group.add(member);
      for (const target of member.targets) groups.set(target, group);
    }
  }
  for (const [target, group] of groups) {
    if (group.size > 1) for (const member of group) member.groupId = shortId('s', target);
  }
}

function planFolders(run: Run, mode: Mode, files: Entry[]): Entry[] {
  const { planFolder } = mode;
  if (!planFolder) return [];
  const children = new Map<string, Entry[]>();
  for (const file of files) {
    const parent = parentOf(file.path) ?? ROOT_FOLDER;
    for (let above: string | undefined = parent; above && !children.has(above); above = parentOf(above)) {
      children.set(above, []);
    }
    children.get(parent)?.push(file);
  }
  const depth = (path: string): number => (path === ROOT_FOLDER ? 0 : path.length);
  const route = run.config.routePolicy === 'auto' ? 'standard' : run.config.routePolicy;
  return [...children]
    .sort(([a], [b]) => depth(b) - depth(a))
    .map(([path, inside]) => {
      const digest = sha256(`${inside.map((child) => `${child.id}${child.hash}`).sort()}`);
      const source = { path, kind: 'folder', bytes: 0, hash: digest };
      const folder = newEntry(run, source, '', [planFolder(path, run)], 'one_to_one', route);
      children.get(parentOf(path) ?? '')?.push(folder);
      return folder;
    });
}

export function planEntries(run: Run, mode: Mode, sources: Scanned[]): Entry[] {
  const { routePolicy, chunkBytes } = run.config;
  const files = sources.map((source) => {
    const { targets, mapping = 'one_to_one' } = mode.plan(source.path, run);
    const route = routePolicy === 'auto' ? source.choice.route : routePolicy;
    const entry = newEntry(run, source, source.subsetId, targets, mapping, route);
    if (!mode.chunking) entry.chunkSetId = '';
    return entry;
  });
  groupSharers(files);
  groupSmallFiles(files, chunkBytes);
  return [...files, ...planFolders(run, mode, files)];
}

function isTooLong(root: string, target: string): boolean {
  // A UTF-16 unit takes at most three bytes.
  if (target.length * 3 <= MAX_NAME_BYTES) return false;
  const name = target.slice(target.lastIndexOf('/') + 1);
  return Buffer.byteLength(name) > MAX_NAME_BYTES || Buffer.byteLength(`${root}/${target}`) > MAX_PATH_BYTES;
}

/** Refuses targets that cannot all exist on every system, before any work is paid for. */
export function checkTargets(run: Run, entries: Entry[], ownFiles: string[]): void {
  const fold = (path: string): string => path.normalize().toLowerCase();
  const owners = new Map<string, Entry | undefined>(ownFiles.map((name) => [fold(`${run.root}/${name}`), undefined]));
  const folders = new Map<string, Entry>();
  const clashes: string[] = [];
  const nameOf = (entry: Entry | undefined): string => (entry ? showPath(entry.path) : "the run's own record");
  for (const entry of entries) {
    for (const target of entry.targets) {
      const key = fold(target);
      const rival = owners.get(key);
      const isShared =
        entry.groupId.startsWith('s-') && entry.mapping !== 'one_to_one' && rival?.targets.includes(target);
      if (owners.has(key) && !isShared) {
        clashes.push(
          `${nameOf(rival)} and ${nameOf(entry)} would share ${showPath(target)} where letter case is ignored`,
        );
      } else if (isTooLong(run.project.root, target)) {
        clashes.push(`the artifact of ${nameOf(entry)} would have too long a name`);
      }
      owners.set(key, entry);
      for (let above = parentOf(key); above && !folders.has(above); above = parentOf(above)) folders.set(above, entry);
    }
  }
  for (const [folder, entry] of folders) {
    const key = folder.slice(0, -1);
    if (owners.has(key)) clashes.push(`${nameOf(entry)} needs a folder where ${nameOf(owners.get(key))} needs a file`);
  }
  if (clashes.length === 0) return;
  const more = clashes.length > SHOWN_CLASHES ? `; and ${clashes.length - SHOWN_CLASHES} more` : '';
  throw new Refusal(
    `Nothing was locked: ${clashes.slice(0, SHOWN_CLASHES).join('; ')}${more}. Rename the source, or lock the scope again with !<path> added to leave it out.`,
  );
}

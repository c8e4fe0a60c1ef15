// Counts each line once, in the iteration that edited it: recorded edits first, commits for what they don't explain.
import type { LineChanges } from '../../client/transcript/turn.ts';
import { append, countEach, groupBy } from '../../platform/collections.ts';
import type { Commit, FileChange } from '../pass.ts';

/** `pass` is the iteration's index, or null for what someone else did. */
export type WorkEvent = { at: number; pass: number | null } & ({ edit: FileChange } | { commit: Commit });
type EditEvent = WorkEvent & { edit: FileChange };

/** `items` less one of each in `taken`. */
export function without(items: number[], taken: number[]): number[] {
  if (taken.length === 0 || items.length === 0) return items;
  const left = countEach(taken);
  return items.filter((item) => {
    const count = left.get(item);
    if (count) left.set(item, count - 1);
    return !count;
  });
}

/** Several edits of one file as git would see them together: a line written and then replaced was never there. */
function combine(edits: FileChange[]): FileChange {
  const [first, last] = [edits[0], edits.at(-1)] as [FileChange, FileChange];
  if (edits.length === 1) return first;
  const lines: LineChanges = { added: [], removed: [] };
  const standing = new Map<number, number>();
  const shift = (hash: number, by: number): void => void standing.set(hash, (standing.get(hash) ?? 0) + by);
  for (const edit of edits) {
    for (const hash of edit.lines?.removed ?? []) shift(hash, -1);
    for (const hash of edit.lines?.added ?? []) shift(hash, 1);
  }
  for (const [hash, count] of standing) {
    for (let left = Math.abs(count); left > 0; left--) lines[count > 0 ? 'added' : 'removed'].push(hash);
  }
  const isMove = standing.size > 0 && lines.added.length + lines.removed.length === 0 && first.before !== last.after;
  if (isMove)
    Object.assign(lines, {
      added: edits.flatMap((edit) => edit.lines?.added ?? []),
      removed: edits.flatMap((edit) => edit.lines?.removed ?? []),
    });
  return { ...first, after: last.after, lines, added: lines.added.length, removed: lines.removed.length };
}

function remainder(file: FileChange, known: FileChange | undefined): FileChange | null {
  if (!known) return file;
  // Two diffs of one change can pair its lines differently, so the same ends settle it before any count does.
  if (known.before === file.before && known.after === file.after && !file.renamedFrom) return null;
  const [added, removed] = [Math.max(0, file.added - known.added), Math.max(0, file.removed - known.removed)];
  const rest = (kind: keyof LineChanges, count: number): number[] =>
    without(file.lines?.[kind] ?? [], known.lines?.[kind] ?? []).slice(0, count);
  if (added + removed === 0 && !file.renamedFrom) return null;
  const lines = { added: rest('added', added), removed: rest('removed', removed) };
  return { ...file, added, removed, lines, created: file.created && !known.created, before: known.after };
}

/**
 * Each iteration's changes. `events` are in time order. `committedAt` tells when a file's content was first
 * committed by anyone, so that edits which a person committed for the loop explain nothing later.
 */
export function reconcile(
  events: WorkEvent[],
  passCount: number,
  committedAt: (path: string, content: string | null) => number | undefined,
): FileChange[][] {
  const edited = Array.from({ length: passCount }, (): FileChange[] => []);
  const committed = new Map<number, FileChange[]>();
  const uncommitted = new Map<string, EditEvent[]>();
  const byParentAndDate = new Map<string, Commit>();
  for (const event of events) {
    const index = event.pass ?? -1;
    if ('edit' in event) {
      append(uncommitted, event.edit.path, event);
      edited[index]?.push(event.edit);
      continue;
    }
    // An amended commit holds all that the one it replaces did.
    const slot = `${event.commit.parents[0]} ${event.commit.authoredAt}`;
    const replaced = byParentAndDate.get(slot)?.files ?? [];
    byParentAndDate.set(slot, event.commit);
    for (const file of event.commit.files ?? []) {
      const paths = file.renamedFrom ? [file.renamedFrom, file.path] : [file.path];
      const baseAt = (committedAt(paths[0] ?? '', file.before) ?? 0) + 1000;
      let edits = paths
        .flatMap((path) => uncommitted.get(path) ?? [])
        .filter(({ at, pass }) => pass === event.pass || at > baseAt)
        .map(({ edit }) => edit);
      for (const path of paths) uncommitted.delete(path);
      // Written anew and the old file deleted: git knows that for a rename.
      if (file.renamedFrom && edited[index]?.find(({ path }) => path === file.path)?.created) {
        edited[index] = edited[index].filter(({ path }) => path !== file.path);
        edits = edits.filter(({ path }) => path !== file.path);
      }
      const known = [...replaced.filter(({ path }) => path === file.path), ...edits];
      const rest = remainder(file, known.length > 0 ? combine(known) : undefined);
      if (rest) append(committed, index, rest);
    }
  }
  return edited.map((edits, index) =>
    [...groupBy(edits, ({ path }) => path).values()].map(combine).concat(committed.get(index) ?? []),
  );
}

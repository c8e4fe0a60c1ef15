// Blame sees only the lines that survive. To count those that did not, the history is played forward.

import { append } from '../../../platform/collections.ts';
import type { FilePatch } from '../../../platform/git-patch.ts';
import { type Runs, toLines, toRuns } from './runs.ts';

/** An index into the caller's list of writers. */
export type Writer = number;
export const NOBODY: Writer = -1;

export interface Change {
  writer: Writer;
  /** A reformat that blame skips: it changes neither who wrote a line nor the count. */
  ignored: boolean;
  files: FilePatch[];
}

/** A line that a commit adds, whose writer is settled once all that the commit removes is known. */
interface Addition {
  lines: Writer[];
  index: number;
  text: string;
  /** Whose line stood there. */
  replaces: Writer | undefined;
}

export class Replay {
  /** For each writer, how many of their lines somebody else changed or removed. */
  readonly rewritten = new Map<Writer, number>();
  /** By blob id, so that branches and renames need no bookkeeping. */
  private readonly versions = new Map<string, Runs<Writer>>();

  /** Commits must come after their parents. */
  apply({ writer, ignored, files }: Change): void {
    const removed = new Map<string, Writer[]>();
    const added: Addition[] = [];
    const results = files.map((file): [string, Writer[]] => [file.after, this.patch(file, removed, added)]);
    // A line that comes back, moved or indented, is still its writer's.
    for (const { lines, index, text, replaces } of added) {
      lines[index] = removed.get(text)?.shift() ?? (ignored ? replaces : undefined) ?? writer;
    }
    for (const [blob, lines] of results) this.versions.set(blob, toRuns(lines));
    // What a merge drops, a commit on one of its sides has dropped already.
    if (ignored || writer === NOBODY || files.some(({ before }) => before.length > 1)) return;
    for (const victims of removed.values()) {
      for (const victim of victims)
        if (victim !== writer) this.rewritten.set(victim, (this.rewritten.get(victim) ?? 0) + 1);
    }
  }

  private patch({ before, hunks }: FilePatch, removed: Map<string, Writer[]>, added: Addition[]): Writer[] {
    const parents = before.map((blob) => toLines(this.versions.get(blob) ?? []));
    const lines: Writer[] = [];
    let cursors = [0];
    const keepUpTo = (end: number): void => {
      for (let at = cursors[0] ?? 0; at < end; at++) lines.push(parents[0]?.[at] ?? NOBODY);
    };
    /** Steps past a line in each parent whose column holds `mark`, and gives its writer in the first of them. */
    const take = (marks: string, mark: string): Writer | undefined => {
      let found: Writer | undefined;
      for (let parent = 0; parent < parents.length; parent++) {
        if ((marks[parent] ?? ' ') !== mark) continue;
        const at = cursors[parent] ?? 0;
        found ??= parents[parent]?.[at] ?? NOBODY;
        cursors[parent] = at + 1;
      }
      return found;
    };

    for (const hunk of hunks) {
      keepUpTo(hunk.starts[0] ?? 0);
      cursors = [...hunk.starts];
      let displaced: Writer[] = [];
      for (const line of hunk.lines) {
        const marks = line.slice(0, parents.length);
        const kept = marks.includes('-') ? undefined : take(marks, ' ');
        if (kept !== undefined) {
          lines.push(kept);
          if (displaced.length > 0) displaced = [];
          continue;
        }
        const text = line.slice(parents.length).replace(/[ \t\r]+/g, '');
        const victim = take(marks, '-');
        if (victim === undefined) {
          const replaces = displaced.length > 1 ? displaced.shift() : displaced[0];
          added.push({ lines, index: lines.push(NOBODY) - 1, text, replaces });
          continue;
        }
        displaced.push(victim);
        append(removed, text, victim);
      }
    }
    keepUpTo(parents[0]?.length ?? 0);
    return lines;
  }
}

// What happened in a session. Most shell calls bear on no claim, so each is read only when one may need it.
import { isTestCode } from '../../code/files/tests.ts';
import type { Statement } from './claims.ts';
import type { SessionEvent } from './model.ts';
import { readShellCall, type ShellCall } from './runs.ts';

export type Happening = SessionEvent | (Statement & { type: 'statement'; at: number });
type Entry = Happening | { type: 'call'; at: number; call: ShellCall };

const MOST_HELD_CHARACTERS = 2_000_000;

const read = (entries: Entry[]): Happening[] =>
  entries.flatMap((entry): Happening | Happening[] => (entry.type === 'call' ? readShellCall(entry.call) : entry));

export class Timeline {
  private readonly entries: Entry[] = [];
  /** The entries before this one hold no call. */
  private firstUnread = 0;
  private heldCharacters = 0;

  add(happening: Happening): void {
    this.entries.push(happening);
  }

  /** For a call that changed no file. */
  addCall(call: ShellCall): void {
    this.entries.push({ type: 'call', at: call.at, call });
    this.heldCharacters += call.command.length + call.output.length;
    if (this.heldCharacters < MOST_HELD_CHARACTERS) return;
    for (const happening of read(this.entries.splice(this.firstUnread))) this.entries.push(happening);
    [this.firstUnread, this.heldCharacters] = [this.entries.length, 0];
  }

  /** In time order. */
  all(): Happening[] {
    return read(this.sorted());
  }

  /** Each statement, after what happened from the last edit of the product's code on. */
  leadingToStatements(): Happening[] {
    let isWanted = false;
    const wanted = this.sorted()
      .reverse()
      .filter((entry) => {
        const isKept = isWanted || entry.type === 'statement';
        isWanted = isKept && !(entry.type === 'edit' && !isTestCode(entry.path));
        return isKept;
      });
    return read(wanted.reverse());
  }

  private sorted(): Entry[] {
    return this.entries.toSorted((a, b) => a.at - b.at);
  }
}

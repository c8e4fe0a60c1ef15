// A note as passages: its sections, with a long one cut between paragraphs or list items.
import { truncate } from '../../platform/text.ts';
import { ownPart } from '../modes/understand/folder.ts';
import { readNote } from '../modes/understand/note.ts';

export interface Passage {
  /** Empty in a note with no sections. */
  heading: string;
  /** Where it starts in the note. */
  line: number;
  text: string;
}

const LONG_ENOUGH = 600;
const MAX_CHARACTERS = 1500;
const HEADING = /^ {0,3}(#{1,6})\s+(.*)/;
const ITEM = /^(?:[-*+|]|\d+[.)]) /;

export function passagesOf(text: string): Passage[] {
  const written = ownPart(text).split('\n');
  const { lines: prose } = readNote(ownPart(text));
  const passages: Passage[] = [];
  let heading = '';
  let current: Passage | undefined;
  for (let at = prose.findIndex((line) => line.trim()); at >= 0 && at < prose.length; at++) {
    const line = prose[at] ?? '';
    const [, marks, title] = HEADING.exec(line) ?? [];
    const startsBlock = line !== '' && (ITEM.test(line) || written[at - 1]?.trim() === '');
    if (marks || (startsBlock && current && current.text.length > LONG_ENOUGH)) current = undefined;
    if (marks) heading = marks.length > 1 ? (title ?? '').trim() : '';
    else if (current) current.text += `\n${written[at]}`;
    else if (written[at]?.trim()) {
      current = { heading, line: at + 1, text: written[at] ?? '' };
      passages.push(current);
    }
  }
  return passages.filter(({ text }) => !/^None\.?\s*$/i.test(text));
}

/** At most 1,500 characters, from a little before `offset`. */
export function excerptOf({ text }: Passage, offset: number): string {
  const start = text.length <= MAX_CHARACTERS || offset < MAX_CHARACTERS / 2 ? 0 : offset - MAX_CHARACTERS / 4;
  return (start > 0 ? '…' : '') + truncate(text.slice(start).trim(), MAX_CHARACTERS);
}

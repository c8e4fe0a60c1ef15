import { hash } from 'node:crypto';
import { asRecord, countEach } from '../../platform/collections.ts';
import type { ToolOutcome } from './records.ts';
import type { Edit, LineChanges } from './turn.ts';

export const CONTENT_ID_LENGTH = 12;

/** FNV-1a of a line without its line end, cut to a small integer. Odd for a line as common as `}` or a blank. */
export function lineHash(text: string, from = 0): number {
  let hash = 0x811c9dc5;
  let marks = 0;
  for (let at = from; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 13) continue;
    if (code > 32) marks++;
    hash = Math.imul(hash ^ code, 0x01000193);
  }
  return ((hash >>> 3) << 1) | (marks < 4 ? 1 : 0);
}

export function isCommonLine(hash: number): boolean {
  return (hash & 1) === 1;
}

function contentId(text: string | null): string | null {
  if (text === null) return null;
  return hash('sha1', `blob ${Buffer.byteLength(text)}\0${text}`).slice(0, CONTENT_ID_LENGTH);
}

function patchLines(patch: NonNullable<ToolOutcome['structuredPatch']>): LineChanges {
  const changes: LineChanges = { added: [], removed: [] };
  for (const line of patch.flatMap((hunk) => hunk.lines ?? [])) {
    if (line[0] === '+') changes.added.push(lineHash(line, 1));
    else if (line[0] === '-') changes.removed.push(lineHash(line, 1));
  }
  return changes;
}

function contentAfter({ content, originalFile, oldString, newString, replaceAll }: ToolOutcome): string | null {
  if (typeof content === 'string') return content;
  if (typeof originalFile !== 'string' || typeof newString !== 'string') return null;
  if (typeof oldString !== 'string' || !originalFile.includes(oldString)) return null;
  return originalFile[replaceAll ? 'replaceAll' : 'replace'](oldString, () => newString);
}

/** The change that a Write or Edit result records; null if it does not say which lines changed. */
export function editOf(outcome: ToolOutcome, id: number, at: number): Edit | null {
  const { filePath: path, originalFile = null, structuredPatch: patch } = outcome;
  if (typeof path !== 'string') return null;
  const after = contentAfter(outcome);
  const created = outcome.type === 'create' || (outcome.oldString === '' && !originalFile);
  // A new file comes with an empty patch, and so does one whose old content was too large to compare.
  let lines: LineChanges;
  if (Array.isArray(patch) && patch.length > 0) lines = patchLines(patch);
  else if (created && after !== null) lines = { added: linesOf(after).map((line) => lineHash(line)), removed: [] };
  else if (after !== null && after === originalFile) lines = { added: [], removed: [] };
  else return null;
  const before = created ? null : contentId(originalFile);
  return {
    kind: 'edit',
    id,
    at,
    path,
    created,
    before,
    after: contentId(after),
    added: lines.added,
    removed: lines.removed,
  };
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

/** A replacement as lines of a patch. A line that is on both sides is context. */
function compare(before: string, after: string): string[] {
  const old = countEach(linesOf(before));
  const lines = linesOf(after).map((line) => {
    const left = old.get(line) ?? 0;
    if (left > 0) old.set(line, left - 1);
    return (left > 0 ? ' ' : '+') + line;
  });
  return [...[...old].flatMap(([line, count]) => Array<string>(count).fill(`-${line}`)), ...lines];
}

/** An edit's hunks, as lines of a patch. Where its result holds no patch, the call's input gives one. */
export function patchOf(input: Record<string, unknown>, outcome: ToolOutcome): string[][] | null {
  const { structuredPatch, originalFile } = outcome;
  if (Array.isArray(structuredPatch) && structuredPatch.length > 0)
    return structuredPatch.map(({ lines }) => lines ?? []);
  const content = input.content ?? outcome.content;
  if (typeof content === 'string') return [compare(typeof originalFile === 'string' ? originalFile : '', content)];
  const replacements = Array.isArray(input.edits) ? input.edits.map(asRecord) : [input];
  const hunks = replacements.flatMap(({ old_string: before, new_string: after }) =>
    typeof before === 'string' && typeof after === 'string' ? [compare(before, after)] : [],
  );
  return hunks.length > 0 ? hunks : null;
}

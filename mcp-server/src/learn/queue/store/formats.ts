// One line for each entry, in each of the committed files. A change of progress keeps a line's length.
import { Refusal } from '../../../platform/errors.ts';
import { encodeCell, parseTsv } from '../../../platform/tsv.ts';
import { showPath } from '../../model/paths.ts';
import { type Entry, MAPPINGS, MARKS, type Mark, ROUTES } from '../../model/run.ts';
import { shortId } from './hashes.ts';

export const MANIFEST_COLUMNS = [
  'source_id',
  'source_path',
  'source_kind',
  'source_bytes',
  'source_hash',
  'subset_id',
  'group_id',
  'chunk_set_id',
  'target_artifact',
  'folder_artifact',
  'mapping_mode',
  'status',
] as const;

export const INDEX_COLUMNS = [
  'source_id',
  'source_path',
  'target_artifact',
  'mark',
  'source_hash',
  'artifact_hash',
  'attempts',
  'parked',
  'edited',
  'acceptance',
  'fingerprint',
  'route',
  'source_kind',
  'source_bytes',
  'subset_id',
  'group_id',
  'chunk_set_id',
  'mapping_mode',
] as const;

const NO_HASH = '0'.repeat(64);
const NO_ID = '0'.repeat(14);

/** Ties an `[x]` to both hashes, so that one typed into the index, or a hash pasted there, does not count. */
function acceptanceOf({ id, hash, artifactHash }: Entry): string {
  return shortId('a', `${id} ${hash} ${artifactHash}`);
}

function targetsCell({ targets }: Entry): string {
  const [only] = targets;
  return encodeCell(only && targets.length === 1 && !only.startsWith('[') ? only : JSON.stringify(targets));
}

export function indexLine(entry: Entry): string {
  const { id, mark, hash, attempts, route, kind, bytes, subsetId, groupId, chunkSetId, mapping } = entry;
  const acceptance = mark === '[x]' ? acceptanceOf(entry) : NO_ID;
  const progress = `${mark}\t${hash}\t${entry.artifactHash || NO_HASH}\t${attempts}\t${+entry.parked}\t${+entry.edited}\t${acceptance}\t${entry.fingerprint || NO_ID}`;
  return `${id}\t${encodeCell(entry.path)}\t${targetsCell(entry)}\t${progress}\t${route}\t${kind}\t${bytes}\t${subsetId}\t${groupId}\t${chunkSetId}\t${mapping}\n`;
}

export function manifestLine(entry: Entry, folderArtifact: string): string {
  const { id, kind, bytes, hash, subsetId, groupId, chunkSetId, mapping, mark } = entry;
  return `${id}\t${encodeCell(entry.path)}\t${kind}\t${bytes}\t${hash}\t${subsetId}\t${groupId}\t${chunkSetId}\t${targetsCell(entry)}\t${encodeCell(folderArtifact)}\t${mapping}\t${mark}\n`;
}

/** Brackets are escaped, so that a name never reads as a mark or a link. */
export function listedPath(path: string): string {
  if (/^[\w./-]+$/.test(path)) return path;
  return showPath(path).replace(/[\\`*[\]<>&]/g, '\\$&');
}

export function checklistLine({ mark, path }: Entry): string {
  return `- ${mark} ${listedPath(path)}\n`;
}

function readMark(text: string): Mark | undefined {
  const tidy = text.toLowerCase().replace(/^\[\s*\]$/, '[ ]');
  return MARKS.find((mark) => mark === tidy);
}

/** The marks in a checklist, by listed path, however an editor saved it. */
export function parseChecklist(text: string): Map<string, Mark> {
  const marks = new Map<string, Mark>();
  for (const [, mark = '', path = ''] of text.matchAll(/^[ \t]*(?:[-*+]|\d+\.)?[ \t]*\\?(\[[ xX_]?\]) +(.*\S)/gm)) {
    marks.set(path, readMark(mark) ?? '[ ]');
  }
  return marks;
}

function readTargets(cell: string): string[] | undefined {
  if (!cell.startsWith('[')) return cell ? [cell] : undefined;
  try {
    const targets: unknown[] = JSON.parse(cell);
    return targets.every((target) => typeof target === 'string') ? (targets as string[]) : undefined;
  } catch {
    return undefined;
  }
}

export interface ParsedIndex {
  entries: Entry[];
  /** The paths whose `[x]` no review wrote. They are read as they stood before. */
  forged: string[];
}

export function parseIndex(text: string, fileName: string): ParsedIndex {
  const forged: string[] = [];
  const seen = new Set<string>();
  const entries = parseTsv(text, INDEX_COLUMNS, fileName).map(({ line, cells }): Entry => {
    const refuse = (problem: string): never => {
      throw new Refusal(`${fileName}, line ${line}: ${problem}. Mend that line, or restore the file from git.`);
    };
    const wrong = (column: keyof typeof cells): never => refuse(`${column} cannot be ${JSON.stringify(cells[column])}`);
    const word = (column: keyof typeof cells, pattern: RegExp): string =>
      pattern.test(cells[column]) ? cells[column] : wrong(column);
    // A spreadsheet saves a run of zeros as 0, and may group digits or use an exponent.
    const unlessZero = (column: keyof typeof cells, pattern: RegExp): string =>
      /^[0.]*$/.test(cells[column]) ? '' : word(column, pattern);
    const count = (column: keyof typeof cells): number =>
      /^\d(\.\d+)?e\+?\d+$/i.test(cells[column])
        ? Math.round(Number(cells[column]))
        : Number(word(column, /^\d[\d,.'\s]*$/).replace(/[.,]0{1,2}$|\D/g, ''));
    if (/^(<{7}|={7}|>{7})/.test(cells.source_id)) refuse('a merge conflict is unresolved');
    const entry: Entry = {
      id: word('source_id', /^[fd]-[0-9a-f]{12}$/),
      path: cells.source_path || wrong('source_path'),
      kind: word('source_kind', /^[a-z]+$/),
      bytes: count('source_bytes'),
      hash: word('source_hash', /^[0-9a-f]{64}$/),
      subsetId: word('subset_id', /^[\w.-]*$/),
      groupId: word('group_id', /^[\w-]*$/),
      chunkSetId: word('chunk_set_id', /^[\w-]*$/),
      targets: readTargets(cells.target_artifact) ?? wrong('target_artifact'),
      mapping: MAPPINGS.find((each) => each === cells.mapping_mode) ?? wrong('mapping_mode'),
      route: ROUTES.find((each) => each === cells.route) ?? wrong('route'),
      mark: readMark(cells.mark) ?? wrong('mark'),
      artifactHash: unlessZero('artifact_hash', /^[0-9a-f]{64}$/),
      fingerprint: unlessZero('fingerprint', /^n-[0-9a-f]{12}$/),
      attempts: Math.min(count('attempts'), 9),
      parked: count('parked') > 0,
      edited: count('edited') > 0,
    };
    if (seen.has(entry.id)) refuse(`${showPath(entry.path)} is listed twice`);
    seen.add(entry.id);
    if (entry.mark === '[x]' && cells.acceptance !== acceptanceOf(entry)) {
      forged.push(entry.path);
      entry.mark = '[_]';
    }
    if (entry.mark === '[_]' && !entry.artifactHash) entry.mark = '[ ]';
    return entry;
  });
  return { entries, forged };
}

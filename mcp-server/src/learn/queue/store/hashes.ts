import { readFileSync } from 'node:fs';
import { errorCode, isMissing, Refusal } from '../../../platform/errors.ts';
import { sha256 } from '../../../platform/hash.ts';
import { MAIN_RUN } from '../../model/paths.ts';
import type { Run } from '../../model/run.ts';

/** The letter in front keeps a spreadsheet from reading it as a number. */
export function shortId(prefix: string, text: string): string {
  return `${prefix}-${sha256(text).slice(0, 12)}`;
}

export function entryId({ id }: Run, path: string): string {
  return shortId(path.endsWith('/') ? 'd' : 'f', id === MAIN_RUN ? path : `${id}\0${path}`);
}

/**
 * The path that a row's id was made from. An editor may have saved accents in the other Unicode form, which
 * is undone. A spreadsheet may have made 7 of 007, which is refused.
 */
export function pathOfRow(run: Run, id: string, path: string, fileName: string): string {
  if (entryId(run, path) === id) return path;
  const found = [path.normalize('NFC'), path.normalize('NFD')].find((each) => entryId(run, each) === id);
  if (found !== undefined) return found;
  throw new Refusal(
    `${fileName}: the row of ${id} has the path ${JSON.stringify(path)}, which is not the one that it was locked with. Put that back, or restore the file from git. A refresh finds renamed sources by itself.`,
  );
}

/** SHA-256 with CRLF read as LF: git may check a file out either way. */
export function contentHash(content: Buffer): string {
  if (!content.includes(0x0d)) return sha256(content);
  return sha256(Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'));
}

export function readIfFile(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (isMissing(error) || errorCode(error) === 'EISDIR') return undefined;
    throw error;
  }
}

/** One hash over all the targets as they are on disk; empty if any is absent. */
export function artifactHash({ project }: Run, targets: string[]): string {
  const hashes: string[] = [];
  for (const target of targets) {
    const content = readIfFile(`${project.root}/${target}`);
    if (!content) return '';
    hashes.push(contentHash(content));
  }
  return hashes.length > 1 ? sha256(hashes.join()) : (hashes[0] ?? '');
}

import { readSource } from '../files/content.ts';
import { extensionOf } from '../files/language-names.ts';
import type { Analysis } from '../languages/language.ts';
import { analyseParsed, skim } from './analyse.ts';
import { type Parse, Unparsable, withParsers } from './grammar.ts';
import { scanText } from './mentions.ts';
import { type Prepared, prepare, readPrepared } from './source.ts';

export interface Job {
  path: string;
  bytes: number;
  /** `scan` is for a file that is too large or too dense to parse. */
  method: 'parse' | 'skim' | 'scan';
}

interface Parsable {
  path: string;
  text: string;
  prepared: Prepared;
}

function readIfPossible(root: string, path: string): string | null {
  try {
    return readSource(root, path);
  } catch {
    return null;
  }
}

/** A deadline costs a thread, so files share one. Where it passes, each is tried alone to find the slow one. */
async function parseTogether(files: Parsable[], analyses: Map<string, Analysis>): Promise<void> {
  const [first, second] = files;
  if (!first) return;
  const parseAll = (parse: Parse): void => {
    for (const { path, text, prepared } of files)
      analyses.set(
        path,
        readPrepared(parse, prepared, (parsed) => analyseParsed(path, text, parsed).analysis),
      );
  };
  try {
    await withParsers(
      files.map(({ prepared }) => prepared),
      parseAll,
      first.path,
    );
  } catch (error) {
    if (!(error instanceof Unparsable)) throw error;
    if (second)
      for (const file of files.filter(({ path }) => !analyses.has(path))) await parseTogether([file], analyses);
    else analyses.set(first.path, { ...scanText(extensionOf(first.path), first.text), unparsed: error.message });
  }
}

/** Null for a file that could not be read. */
export async function analyseBatch(root: string, jobs: Job[]): Promise<(Analysis | null)[]> {
  const analyses = new Map<string, Analysis>();
  const parsable: Parsable[] = [];
  for (const { path, method } of jobs) {
    const text = readIfPossible(root, path);
    if (text === null) continue;
    const prepared = method === 'parse' ? prepare(path, text) : null;
    if (prepared) parsable.push({ path, text, prepared });
    else analyses.set(path, method === 'skim' ? skim(path, text) : scanText(extensionOf(path), text));
  }
  await parseTogether(parsable, analyses);
  return jobs.map(({ path }) => analyses.get(path) ?? null);
}

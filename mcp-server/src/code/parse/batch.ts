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

interface Opened extends Job {
  text: string;
  prepared: Prepared | null;
}

function open(root: string, { path, bytes, method }: Job): Opened | null {
  let text: string | null;
  try {
    text = readSource(root, path);
  } catch {
    return null;
  }
  return text === null
    ? null
    : { path, bytes, method, text, prepared: method === 'parse' ? prepare(path, text) : null };
}

function analyseOpened(parse: Parse, { path, method, text, prepared }: Opened): Analysis {
  if (prepared) return readPrepared(parse, prepared, (parsed) => analyseParsed(path, text, parsed).analysis);
  return method === 'skim' ? skim(path, text) : scanText(extensionOf(path), text);
}

/** A deadline costs a thread, so files share one. Where it passes, each is tried alone to find the slow one. */
async function analyseTogether(files: Opened[]): Promise<Analysis[]> {
  const [first, second] = files;
  if (!first) return [];
  try {
    const texts = files.flatMap(({ prepared }) => prepared ?? []);
    return await withParsers(texts, (parse) => files.map((file) => analyseOpened(parse, file)), first.path);
  } catch (error) {
    if (!(error instanceof Unparsable)) throw error;
    if (!second) return [{ ...scanText(extensionOf(first.path), first.text), unparsed: error.message }];
    const analyses: Analysis[] = [];
    for (const file of files) analyses.push(...(await analyseTogether([file])));
    return analyses;
  }
}

/** Null for a file that could not be read. */
export async function analyseBatch(root: string, jobs: Job[]): Promise<(Analysis | null)[]> {
  const opened = jobs.map((job) => open(root, job));
  const analyses = await analyseTogether(opened.filter((file) => file !== null));
  return opened.map((file) => file && (analyses.shift() ?? null));
}

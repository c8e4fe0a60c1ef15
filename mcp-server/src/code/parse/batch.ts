import { readSource } from '../files/content.ts';
import { extensionOf } from '../files/language-names.ts';
import type { Analysis } from '../languages/language.ts';
import { analyse, skim } from './analyse.ts';
import { Unparsable } from './grammar.ts';
import { scanText } from './mentions.ts';

export interface Job {
  path: string;
  bytes: number;
  /** `scan` is for a file that is too large or too dense to parse. */
  method: 'parse' | 'skim' | 'scan';
}

async function analyseJob(root: string, { path, method }: Job): Promise<Analysis | null> {
  let text: string | null;
  try {
    text = readSource(root, path);
  } catch {
    return null;
  }
  if (text === null) return null;
  try {
    if (method === 'skim') return skim(path, text);
    return method === 'scan' ? scanText(extensionOf(path), text) : await analyse(path, text);
  } catch (error) {
    if (!(error instanceof Unparsable)) throw error;
    return { ...scanText(extensionOf(path), text), unparsed: error.message };
  }
}

/** Null for a file that could not be read. */
export async function analyseBatch(root: string, jobs: Job[]): Promise<(Analysis | null)[]> {
  const results: (Analysis | null)[] = [];
  for (const job of jobs) results.push(await analyseJob(root, job));
  return results;
}

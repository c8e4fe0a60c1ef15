// An explicit scope. Globs are alternatives, and so are languages; the kinds narrow each other.

import { existsSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import picomatch from 'picomatch';
import { classifyPath } from '../../../code/files/classify.ts';
import { UsageError } from '../../../platform/errors.ts';
import { globMatcher } from '../../../platform/glob.ts';
import { relativeTo, toPosix } from '../../../platform/paths.ts';

export const BRANCH_TERM = 'files touched by this branch';
const BRANCH_WORDS = /(?:files? )?(?:touched|changed) (?:by|on|in) (?:this|the current) branch/i;
const LANGUAGE_TERM = /^(!?)lang(?:uage)?=(.+)$/i;
const GLOB_SIGNS = /[*?[\]{}()]/;
const LANGUAGE_ALIASES: Record<string, string> = { golang: 'go', cpp: 'c++', csharp: 'c#', bash: 'shell' };

export type Matcher = (path: string) => boolean;

export function isBranchTerm(term: string): boolean {
  return term === BRANCH_TERM;
}

/** One string may hold several terms, as when it was typed. A path that exists is never split. */
export function splitTerms(text: string, root: string): string[] {
  if (text && !text.includes('\0') && existsSync(join(root, text.replace(/^!/, '')))) return [text];
  const words = text.replace(BRANCH_WORDS, ' ').matchAll(/(!?)(?:"([^"]+)"|'([^']+)')|\S+/g);
  const terms = [...words].map(([word, not, double, single]) =>
    not === undefined ? word.replace(/,$/, '') : not + (double ?? single),
  );
  const isJoiner = (term: string): boolean =>
    /^(and|in|under|\+|)$/i.test(term) && !existsSync(join(root, term || '?'));
  return [...(BRANCH_WORDS.test(text) ? [BRANCH_TERM] : []), ...terms.filter((term) => !isJoiner(term))];
}

/** False for words that describe code, such as `scheduler core`, which need a decided subset. */
export function isExplicit(term: string, root: string): boolean {
  return isBranchTerm(term) || /^!|[*?/\\=]|\{.*,|\.\w+$/.test(term) || existsSync(join(root, term));
}

/** A term as it is frozen: relative to the project, from `from`, where the user gave it. */
export function normaliseTerm(term: string, root: string, from = root): string {
  if (isBranchTerm(term) || LANGUAGE_TERM.test(term)) return term;
  const not = term.startsWith('!') && !existsSync(join(from, term)) ? '!' : '';
  const given = term.slice(not.length);
  const path = isAbsolute(given) ? relativeTo(root, given) : posix.join(relativeTo(root, from), toPosix(given));
  if (/^\.\.(\/|$)/.test(path) || isAbsolute(path)) {
    throw new UsageError(`${term} lies outside the project. Give paths or globs inside ${root}.`);
  }
  return not + (path.replace(/\/+$/, '').replace(/^\.?$/, '**').replace(/^!/, './!') || '**');
}

/** A folder stands for all under it, and a name such as `[id].tsx` for itself too. */
function pathMatcher(term: string): Matcher {
  const pattern = term.replace(/^\.\//, '');
  if (pattern === '**' || pattern === '**/*') return () => true;
  const folder = `${pattern.replace(/\/\*\*$/, '')}/`;
  const literal: Matcher = (path) => path === pattern || path.startsWith(folder);
  if (!GLOB_SIGNS.test(folder)) return literal;
  const fits = globMatcher(pattern);
  return (path) => literal(path) || fits(path);
}

function languageMatcher(names: string): Matcher {
  const wanted = names.split(',').map((name) => LANGUAGE_ALIASES[name.toLowerCase()] ?? name.toLowerCase());
  // `rs` or `ts` names a language by its extension.
  const known = new Set([
    ...wanted,
    ...wanted.flatMap((name) => classifyPath(`a.${name}`).language?.toLowerCase() ?? []),
  ]);
  return (path) => known.has(classifyPath(path).language?.toLowerCase() ?? '');
}

export function termMatcher(term: string): Matcher {
  const language = LANGUAGE_TERM.exec(term)?.[2];
  return language ? languageMatcher(language) : pathMatcher(term.replace(/^!/, ''));
}

/** Matches normalised terms. The branch term is the caller's to apply. */
export function scopeMatcher(terms: string[]): Matcher {
  const wanted = terms.filter((term) => !term.startsWith('!') && !isBranchTerm(term));
  const kinds = [wanted.filter((term) => !LANGUAGE_TERM.test(term)), wanted.filter((term) => LANGUAGE_TERM.test(term))];
  const required = kinds.filter((kind) => kind.length > 0).map((kind) => kind.map(termMatcher));
  const unwanted = terms.filter((term) => term.startsWith('!')).map(termMatcher);
  return (path) =>
    required.every((kind) => kind.some((matches) => matches(path))) && !unwanted.some((matches) => matches(path));
}

/** Whether a scope reaches into a folder that was skipped whole, such as an ignored one. */
export function reachesInto(terms: string[], folder: string): boolean {
  if (terms.some((term) => term.startsWith('!') && termMatcher(term)(`${folder}any`))) return false;
  const globs = terms.filter((term) => !term.startsWith('!') && !isBranchTerm(term) && !LANGUAGE_TERM.test(term));
  const reaches = (glob: string): boolean => {
    const { base, glob: rest } = picomatch.scan(glob);
    const start = base && `${base}/`;
    return start.startsWith(folder) || (folder.startsWith(start) && (rest === '' || /\*\*|\//.test(rest)));
  };
  return globs.length === 0 || globs.some(reaches);
}

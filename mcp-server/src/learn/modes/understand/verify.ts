// Whether what a note cites exists. The source answers most; the project is searched only for the rest.
import { existsSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { countLines, readSource } from '../../../code/files/content.ts';
import { git, splitNul } from '../../../platform/git.ts';
import { isInside, realPath } from '../../../platform/paths.ts';
import { decodeLink } from '../../../platform/text.ts';
import type { Work } from '../../model/mode.ts';
import { parentOf } from '../../model/paths.ts';
import { isFolder, type Problem } from '../../model/run.ts';
import { wordsIn } from './checks.ts';
import { type Citation, findCitations } from './citations.ts';
import type { Note } from './note.ts';
import { outsideTest } from './outside.ts';
import { isWellKnown } from './well-known.ts';

const MAX_READ_BYTES = 4 * 1024 * 1024;

export function linkedPath(notePath: string, link: string): string {
  return posix.join(posix.dirname(notePath), decodeLink(link));
}

class Lookup {
  private readonly root: string;
  private readonly folder: string;
  private readonly texts = new Map<string, string | null>();

  constructor(private readonly work: Work) {
    this.root = work.run.project.root;
    this.folder = isFolder(work.entry) ? work.entry.path : (parentOf(work.entry.path) ?? '');
  }

  exists(path: string): boolean {
    const absolute = join(this.root, path);
    return existsSync(absolute) && isInside(this.root, realPath(absolute));
  }

  /** A cited path, from the root or from any folder above the source. TypeScript imports `a.ts` as `a.js`. */
  locate(path: string): string | undefined {
    const starts = [''];
    for (let above: string | undefined = this.folder; above; above = parentOf(above)) starts.push(above);
    const spellings = [path, path.replace(/\.([cm]?)js(x?)$/, '.$1ts$2')];
    const places = starts.flatMap((start) => spellings.map((spelling) => posix.join(start, spelling)));
    return places.find((place) => place === this.work.entry.path) ?? places.find((place) => this.exists(place));
  }

  text(path: string): string | null {
    if (!this.texts.has(path)) {
      const stats = statSync(join(this.root, path));
      this.texts.set(path, stats.isFile() && stats.size <= MAX_READ_BYTES ? readSource(this.root, path) : null);
    }
    return this.texts.get(path) ?? null;
  }

  private grep(flags: string[], pathspec: string): Promise<string> {
    const { project, base } = this.work.run;
    const where = project.gitDir ? ['--untracked'] : ['--no-index', '--exclude-standard'];
    const outside = [base, 'docs/sessions'].map((folder) => `:(exclude,literal)${folder}`);
    const options = { allowExit: [1], signal: this.work.signal };
    return git(
      this.root,
      ['grep', ...where, '--no-line-number', '--no-column', ...flags, '--', pathspec, ...outside],
      options,
    );
  }

  /** Those of `wanted` that any file of the project holds as a word. */
  async wordsAnywhere(wanted: string[]): Promise<Set<string>> {
    if (wanted.length === 0) return new Set();
    const found = await this.grep(['-IhoFw', ...wanted.flatMap((word) => ['-e', word])], '.');
    return new Set(found.split('\n'));
  }

  /** A file elsewhere whose path ends like this, or lies in such a folder. */
  async endingLike(path: string): Promise<string | undefined> {
    const ending = path.replace(/^(\.\.?\/)+/, '').replace(/[[\]]/g, '\\$&');
    if (ending.split('/').includes('..')) return undefined;
    // No file holds this pattern, so -L lists every one, the empty too.
    const flags = ['-zLF', '-e', this.work.entry.hash + this.work.entry.id];
    return splitNul(await this.grep(flags, `:(glob)**/${ending.replace(/\/$/, '/**')}`))[0];
  }
}

async function findUnknown(work: Work, lookup: Lookup, citations: Citation[]): Promise<Citation[]> {
  const cited = new Set(citations.flatMap(({ path }) => (path && lookup.locate(path)) || []));
  const texts = [work.text, work.entry.path, ...[...cited].map((path) => lookup.text(path) ?? '')];
  const known = wordsIn(texts.join('\n'));
  const lacking = ({ names = [] }: Citation): string[] =>
    isWellKnown(names[0] ?? '') && !known.has(names[0] ?? '')
      ? []
      : names.filter((name) => !known.has(name) && !isWellKnown(name));
  // `a.ts` would pass as the names `a` and `ts`, which says nothing of the file.
  const holdsAsName = (citation: Citation): boolean =>
    citation.names !== undefined &&
    lacking(citation).length === 0 &&
    !citation.path?.endsWith(posix.extname(work.entry.path) || '/');
  const holds = (citation: Citation): boolean => {
    const { path } = citation;
    return (
      holdsAsName(citation) || (path !== undefined && (lookup.locate(path) !== undefined || work.text.includes(path)))
    );
  };
  const doubted = citations.filter((each) => (each.names || each.path) && !holds(each));
  const sought = doubted.flatMap((each) => [...lacking(each), ...(each.path ? [each.path] : [])]);
  for (const word of await lookup.wordsAnywhere([...new Set(sought)])) known.add(word);
  const unknown: Citation[] = [];
  for (const citation of doubted) {
    const { path } = citation;
    if (!holdsAsName(citation) && !(path && (known.has(path) || (await lookup.endingLike(path)))))
      unknown.push(citation);
  }
  return unknown;
}

function checkLines(work: Work, lookup: Lookup, citations: Citation[]): Problem[] {
  const lengthOf = (path: string): number => {
    const place = lookup.locate(path);
    const text = place === undefined ? null : lookup.text(place);
    return text === null ? Infinity : countLines(text);
  };
  const ownLength = isFolder(work.entry) ? Infinity : countLines(work.text);
  return citations.flatMap(({ line, text, path, lastLine }) => {
    if (lastLine === undefined) return [];
    // "Line 40" may belong to another file that the same line of the note names.
    const beside = citations.flatMap((other) => (other.line === line && other.path) || []);
    const length = path ? lengthOf(path) : Math.max(ownLength, ...beside.map(lengthOf));
    if (lastLine <= length) return [];
    return { kind: 'unknown_line', line, message: `"${text}" is past the end: that file has ${length} lines.` };
  });
}

export async function checkCitations(work: Work, note: Note, notePath: string): Promise<Problem[]> {
  const lookup = new Lookup(work);
  const citations = findCitations(note.lines);
  const mayBeOutside = await outsideTest(work, note);
  const own = citations.filter((each) => !each.isSupposed && !mayBeOutside(each));
  const unknown = new Map((await findUnknown(work, lookup, own)).map((each) => [each.text, each]));
  const isPlanned = (path: string): boolean =>
    work.manifest.byPath(path.slice(`${work.run.root}/files/`.length).replace(/_learn\.md$/, ''))?.targets[0] === path;
  const broken = citations.filter(({ link }) => {
    const path = link && linkedPath(notePath, link);
    return path && !lookup.exists(path) && !isPlanned(path);
  });
  return [
    ...[...unknown.values()].map(({ line, text, path }) => ({
      kind: path ? 'unknown_path' : 'unknown_identifier',
      line,
      message: `\`${text}\` is neither in the source nor anywhere in the project. Spell it as the code does, or delete the claim. If it is an example, or a library's, write it without backticks and parentheses.`,
    })),
    ...checkLines(work, lookup, citations),
    ...broken.map(({ line, text }) => ({
      kind: 'broken_link',
      line,
      message: `The link to ${text} leads nowhere. Links are relative to the note; cite a source as a path in backticks.`,
    })),
  ];
}

/** What a note that passed cites, though the project does not hold it. */
export async function findUnverified(work: Work, note: Note): Promise<string[]> {
  const unknown = await findUnknown(work, new Lookup(work), findCitations(note.lines));
  return [...new Set(unknown.map(({ text }) => text))];
}

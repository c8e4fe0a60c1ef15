// Which of the lines that sessions wrote stand at HEAD. It compares content, so rewritten history does not matter.

import { linesOf } from '../../client/transcript/edits.ts';
import { append, inBatches } from '../../platform/collections.ts';
import { decodeText } from '../../platform/encoding.ts';
import { git, gitBytes, splitNul, splitObjects } from '../../platform/git.ts';
import { readLog } from '../../platform/git-log.ts';
import { withSlashes } from '../../platform/paths.ts';
import { type Project, worktreesOf } from '../../platform/project.ts';
import { contentOf, isTrivial, isWritten, lineCode } from './edits.ts';
import type { Hunk, WrittenFile } from './model.ts';

export interface Author {
  cwd: string | null;
  files: WrittenFile[];
}

/** A hunk, and the place of its session among the authors. */
export interface Written {
  at: number;
  hunk: Hunk;
  author: number;
}

const NEIGHBOURS = 3;
const MOST_CANDIDATES = 2000;
const BLOBS_AT_ONCE = 200;

/**
 * For each line of a file, the author who wrote it last. A line that occurs once is known by its content, and
 * any other by the lines around it, so that a `}` or a `return nil` elsewhere in the file is not mistaken for it.
 */
export function authorsOfLines(text: string, written: Written[]): (number | undefined)[] {
  const codes = linesOf(text).map((line) => lineCode(line));
  const places = new Map<number, number[]>();
  for (const [at, code] of codes.entries())
    if ((places.get(code)?.length ?? 0) < MOST_CANDIDATES) append(places, code, at);
  const weights = codes.map((code): number => (isTrivial(code) ? 0.1 : places.get(code)?.length === 1 ? 2 : 1));
  const agreement = (hunk: Hunk, index: number, place: number): number => {
    let weight = weights[place] ?? 0;
    for (let step = -1; step <= 1; step += 2) {
      for (let offset = step; Math.abs(offset) <= NEIGHBOURS; offset += step) {
        const own = hunk[index + offset];
        if (own === undefined || contentOf(own) !== codes[place + offset]) break;
        weight += weights[place + offset] ?? 0;
      }
    }
    return weight;
  };
  const authors = new Array<number | undefined>(codes.length);
  for (const { hunk, author } of written.toSorted((a, b) => a.at - b.at).reverse()) {
    let previous = -1;
    for (const [index, code] of hunk.entries()) {
      if (!isWritten(code)) continue;
      const follows = previous >= 0 && codes[previous + 1] === contentOf(code) && authors[previous + 1] === undefined;
      let [best, bestWeight] = [follows ? previous + 1 : -1, 1.99];
      for (const place of follows ? [] : (places.get(contentOf(code)) ?? [])) {
        const weight = authors[place] === undefined ? agreement(hunk, index, place) : 0;
        if (weight > bestWeight) [best, bestWeight] = [place, weight];
      }
      if (best >= 0) authors[best] = author;
      previous = best;
    }
  }
  return authors;
}

/** The project's files at one commit, and where the paths in transcripts lead among them. */
export class Head {
  private constructor(
    private readonly project: Project,
    private readonly blobs: Map<string, string>,
    private readonly renamed: Map<string, string>,
    private readonly signal?: AbortSignal,
  ) {}

  /** Renames are followed from `since` on. */
  static async at(project: Project, commit: string | null, since: string | null, signal?: AbortSignal): Promise<Head> {
    if (commit === null) return new Head(project, new Map(), new Map(), signal);
    const history = ['--raw', '-M', '--diff-filter=R', ...(since ? [`--since=${since}`] : []), commit];
    const [listing, renames] = await Promise.all([
      git(project.root, ['ls-tree', '-r', '-z', commit], { signal }),
      // A partial clone may lack the content by which git finds a rename.
      readLog(project.root, history, { signal }).catch(() => []),
    ]);
    signal?.throwIfAborted();
    const blobs = new Map<string, string>();
    for (const entry of splitNul(listing)) {
      const tab = entry.indexOf('\t');
      if (entry.startsWith('100')) blobs.set(entry.slice(tab + 1), entry.slice(12, tab));
    }
    const renamed = new Map<string, string>();
    for (const { renamedFrom: from, path: to } of renames.flatMap(({ files }) => files)) {
      if (from && !renamed.has(from)) renamed.set(from, renamed.get(to) ?? to);
    }
    return new Head(project, blobs, renamed, signal);
  }

  /** Lets `place` find files that are not committed yet. They cannot be `read`. */
  including(files: string[]): this {
    for (const file of files) if (!this.blobs.has(file)) this.blobs.set(file, '');
    return this;
  }

  /** Each file's hunks, and which authors worked in one of the project's worktrees or on mostly its files. */
  place(authors: Author[]): { byFile: Map<string, Written[]>; isLocal: boolean[]; mostFound: boolean[] } {
    const roots = worktreesOf(this.project).map(({ root }) => `${withSlashes(root).normalize()}/`);
    roots.sort((a, b) => b.length - a.length);
    const byFile = new Map<string, Written[]>();
    const mostFound: boolean[] = [];
    const isLocal = authors.map(({ cwd, files }, author) => {
      const home = `${withSlashes(cwd ?? '').normalize()}/`;
      let found = 0;
      for (const { path, edits } of files) {
        const file = this.fileAt(path.normalize(), home, roots);
        if (!file) continue;
        found++;
        for (const [at, hunks] of edits) for (const hunk of hunks) append(byFile, file, { at, hunk, author });
      }
      mostFound[author] = found > files.length / 2;
      return roots.some((root) => home.startsWith(root)) || found > Math.max(1, files.length / 2);
    });
    return { byFile, isLocal, mostFound };
  }

  /** Hands over the text of each file; null where the clone lacks its content. */
  async read(files: string[], take: (file: string, text: string | null) => void): Promise<void> {
    for (const batch of inBatches(files, BLOBS_AT_ONCE)) {
      const input = batch.map((file) => `${this.blobs.get(file)}\n`).join('');
      const contents = splitObjects(
        await gitBytes(this.project.root, ['cat-file', '--batch'], { input, signal: this.signal }),
      );
      for (const [at, file] of batch.entries()) take(file, contents[at] ? decodeText(contents[at]) : null);
    }
  }

  /** The project may have been moved, or the session run on another machine: then the longest ending that fits. */
  private fileAt(path: string, home: string, roots: string[]): string | undefined {
    const known = (name: string): string | undefined =>
      [name, this.renamed.get(name)].find((each) => each && this.blobs.has(each));
    const root = roots.find((each) => path.startsWith(each));
    if (root) return known(path.slice(root.length).replace(/^\.(claude\/)?worktrees\/[^/]+\//, ''));
    for (let cut = path.indexOf('/') + 1; cut > 0; cut = path.indexOf('/', cut) + 1) {
      const [folder, name] = [path.slice(0, cut), path.slice(cut)];
      const file = home.startsWith(folder) || folder.startsWith(home) || name.includes('/') ? known(name) : undefined;
      if (file) return file;
    }
    return undefined;
  }
}

/** For each author, its lines that stand at the commit; null if it worked on another project, or git lacks a file. */
export async function countSurviving(head: Head, authors: Author[]): Promise<(number | null)[]> {
  const { byFile, isLocal, mostFound } = head.place(authors);
  const counts = authors.map(() => 0);
  const unknown = new Set<number>();
  await head.read([...byFile.keys()], (file, text) => {
    const written = byFile.get(file) ?? [];
    if (text === null) for (const { author } of written) unknown.add(author);
    else
      for (const author of authorsOfLines(text, written))
        if (author !== undefined) counts[author] = (counts[author] ?? 0) + 1;
  });
  const ownFolders = new Set(
    authors.flatMap(({ cwd }, author) => (cwd && isLocal[author] && counts[author] ? cwd : [])),
  );
  const isOurs = (author: number): boolean => isLocal[author] || ownFolders.has(authors[author]?.cwd ?? '');
  return counts.map((count, author) =>
    !unknown.has(author) && ((count > 0 && mostFound[author]) || isOurs(author)) ? count : null,
  );
}

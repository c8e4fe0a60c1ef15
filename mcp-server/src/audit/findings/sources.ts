// The files that claims are checked against, each read once.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  type Codebase,
  findReachability,
  type Listing,
  loadCodebase,
  type Reachability,
  readSource,
  type WorkOptions,
} from '../../code/index.ts';
import { describeError } from '../../platform/errors.ts';
import { isInside, realPath, relativeTo } from '../../platform/paths.ts';
import { listProject } from '../model/files.ts';

const MAX_CITED_BYTES = 16 * 2 ** 20;

export type Opened = { file: string; text: string } | { file: string; problem: string; missing?: true; outside?: true };

export interface Analysis {
  codebase: Codebase;
  reachability: Reachability;
}

export class Sources {
  private readonly opened = new Map<string, Opened>();
  private listed?: Promise<Listing>;
  private analysed?: Promise<Analysis>;

  /** `runFolder` holds an experiment's spec, which may be cited though it lies outside `root`. */
  constructor(
    readonly root: string,
    private readonly options: WorkOptions & { runFolder?: string; entryPoints?: string[]; skimTests?: boolean } = {},
  ) {}

  /** `file` in the answer is relative to the root, however the path was spelled. */
  open(path: string): Opened {
    const known = this.opened.get(path) ?? this.read(path);
    this.opened.set(path, known);
    return known;
  }

  listing(): Promise<Listing> {
    this.listed ??= listProject(this.root, this.options.signal);
    return this.listed;
  }

  analysis(): Promise<Analysis> {
    const { entryPoints, signal, onProgress, skimTests } = this.options;
    this.analysed ??= this.listing()
      .then((listing) => loadCodebase(this.root, { listing, signal, onProgress, skimTests }))
      .then((codebase) => ({ codebase, reachability: findReachability(codebase, { entryPoints }) }));
    return this.analysed;
  }

  /** The text of a listed file, not kept: for searches of the whole project. */
  scan(file: string): string {
    try {
      return readSource(this.root, file) ?? '';
    } catch {
      // It was listed a moment ago, so it has just been removed.
      return '';
    }
  }

  private read(path: string): Opened {
    try {
      const real = realPath(resolve(this.root, path.replaceAll('\\', '/')));
      const file = relativeTo(this.root, real);
      if (!isInside(this.options.runFolder ?? this.root, real) || /(^|\/)\.git(\/|$)/.test(file)) {
        return { file: path, problem: `${path} is outside the audited project.`, outside: true };
      }
      const stats = statSync(real, { throwIfNoEntry: false });
      if (!stats) return { file, problem: `There is no file ${file}.`, missing: true };
      if (!stats.isFile()) return { file, problem: `${path} is not a file.` };
      if (stats.size > MAX_CITED_BYTES) return { file, problem: `${file} is over 16 MiB, too large to cite.` };
      const text = readSource(this.root, file);
      return text === null ? { file, problem: `${file} is not text.` } : { file, text };
    } catch (error) {
      return { file: path, problem: describeError(error) };
    }
  }
}

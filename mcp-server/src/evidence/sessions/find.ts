// Finds transcripts, and groups them by session: a session has subagents, and may be stored several times.
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { readIdentity } from '../../client/transcript/identity.ts';
import { sessionFiles, sessionFilter, subagentFiles } from '../../client/transcript/locate.ts';
import type { CacheFile } from '../../platform/cache.ts';
import { append } from '../../platform/collections.ts';
import { describeError, errorCode, Refusal } from '../../platform/errors.ts';
import { type Project, worktreesOf } from '../../platform/project.ts';
import { plural, someOf } from '../../platform/text.ts';

export interface SourceFile {
  path: string;
  size: number;
  modifiedAt: number;
  isAgent: boolean;
}

export interface SessionSource {
  id: string;
  files: SourceFile[];
}

/** What a transcript's two ends say about it. */
export interface Identity {
  signature: string;
  id?: string;
  cwd?: string;
}

const UUID_NAME = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\.jsonl$/i;

export class SessionFinder {
  readonly failures: string[] = [];
  private readonly compressed: string[] = [];
  private readonly sessions = new Map<string, SourceFile[]>();

  constructor(private readonly identities: CacheFile<Identity>) {}

  /** The sessions that ran in any worktree of the project. */
  inProject(project: Project): SessionSource[] {
    const roots = worktreesOf(project).map(({ root }) => root);
    const isOurs = sessionFilter(roots);
    for (const file of sessionFiles(roots)) {
      const id = this.add(file.path, undefined, (cwd) => isOurs(file, cwd));
      if (id) this.unlessUnreadable(() => subagentFiles(file.path).map((path) => this.add(path, id)));
    }
    return this.found();
  }

  /** The sessions in one transcript, or in all those under a folder. */
  under(place: string): SessionSource[] {
    const stats = statSync(place, { throwIfNoEntry: false });
    if (!stats) throw new Refusal(`${place} does not exist. Give a folder that holds transcripts.`);
    const paths = stats.isDirectory() ? this.walk(place) : [place, ...subagentFiles(place)];
    if (this.compressed.length > 0)
      this.failures.push(
        `Skipped ${plural(this.compressed.length, 'compressed file')}: ${someOf(this.compressed, 3)}.`,
      );
    const ids = new Map<string, string | undefined>();
    const parentOf = (path: string): string => `${path.split(`${sep}subagents${sep}`).slice(0, -1).join('')}.jsonl`;
    // Sorted by length, a session comes before the subagents in its folder.
    for (const path of paths.sort((a, b) => a.length - b.length))
      ids.set(path, this.add(path, ids.get(parentOf(path))));
    return this.found();
  }

  /** Links are followed, and a folder that several lead to is read once. */
  private walk(folder: string, seen = new Set<string>()): string[] {
    const entries = this.unlessUnreadable(() => {
      const real = realpathSync.native(folder);
      return seen.has(real) || !seen.add(real) ? [] : readdirSync(folder, { withFileTypes: true });
    });
    return (entries ?? []).flatMap((entry) => {
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink()
        ? this.unlessUnreadable(() => statSync(path, { throwIfNoEntry: false }))
        : entry;
      if (target?.isDirectory()) return /^(\.git|node_modules)$/.test(entry.name) ? [] : this.walk(path, seen);
      if (/\.jsonl\.(gz|zst|xz|bz2|zip)$/i.test(entry.name)) this.compressed.push(path);
      return /\.jsonl$/i.test(entry.name) ? path : [];
    });
  }

  /** Gives the id of the session that the file was added to. */
  private add(path: string, parent?: string, isWanted?: (cwd: string | undefined) => boolean): string | undefined {
    return this.unlessUnreadable(() => {
      const stats = statSync(path);
      if (!stats.isFile()) return undefined;
      const { size, mtimeMs: modifiedAt } = stats;
      const name = basename(path);
      const identity = parent ? undefined : this.identify(path, size, `${size} ${modifiedAt}`);
      if (isWanted && !isWanted(identity?.cwd)) return undefined;
      const own = name.replace(/\.jsonl$/i, '');
      const id = parent ?? (UUID_NAME.test(name) ? own : (identity?.id ?? (isWanted ? own : path)));
      append(this.sessions, id, { path, size, modifiedAt, isAgent: parent !== undefined || name.startsWith('agent-') });
      return id;
    });
  }

  private identify(path: string, size: number, signature: string): Identity {
    const known = this.identities.get(path);
    if (known?.signature === signature) return known;
    const identity = { signature, ...readIdentity(path, size) };
    this.identities.set(path, identity);
    return identity;
  }

  private found(): SessionSource[] {
    this.identities.save();
    return [...this.sessions].map(([id, files]) => ({ id, files }));
  }

  private unlessUnreadable<Value>(read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      if (!errorCode(error)) throw error;
      this.failures.push(`Skipped a transcript. ${describeError(error)}`);
      return undefined;
    }
  }
}

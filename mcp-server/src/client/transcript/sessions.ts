import { join } from 'node:path';
import { pruneCaches } from '../../platform/cache.ts';
import { describeError, errorCode } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import { cacheDir } from '../../platform/store.ts';
import { TranscriptCache } from './cache.ts';
import type { Excerpt } from './calls.ts';
import { type Digest, emptyDigest, extendDigest } from './digest.ts';
import { readBlocks } from './lines.ts';
import { sessionFiles, sessionFilter, subagentFiles } from './locate.ts';
import { describeSkipped } from './skim.ts';
import type { Turn } from './turn.ts';

export interface Transcript {
  path: string;
  modifiedAt: number;
  turns: Turn[];
}

export interface ReaderOptions {
  excerpt: Excerpt;
  signal?: AbortSignal;
  progress?(message: string, done: number, total: number): void;
}

// A bare quote cannot occur inside a JSON string, so these match only a record's own fields. Each is searched
// from its capital letter, which is rare enough to make the search several times quicker.
const JOB_MARKS: [needle: Buffer, context: RegExp][] = [
  [Buffer.from('Cron'), /"name":\s*"$/],
  [Buffer.from('Wakeup"'), /"name":\s*"Schedule$/],
  [Buffer.from('k_fire"'), /"scheduled_tas$/],
];

function mentionsJob(block: Buffer): boolean {
  return JOB_MARKS.some(([needle, context]) => {
    for (let at = block.indexOf(needle); at >= 0; at = block.indexOf(needle, at + 1)) {
      if (context.test(block.toString('latin1', Math.max(0, at - 24), at))) return true;
    }
    return false;
  });
}

interface Scan {
  offset: number;
  hasJob: boolean;
}

const cacheKey = (path: string): string => sha256(path).slice(0, 16);

/** Reads a project's transcripts, and keeps an account of all that it had to pass over. */
export class TranscriptReader {
  private readonly folder: string;
  private readonly digests = new Map<string, Digest>();
  private readonly failures: string[] = [];

  constructor(
    private readonly root: string,
    private readonly options: ReaderOptions,
  ) {
    this.folder = cacheDir(root, 'transcripts');
  }

  /** The project's sessions that used a cron tool or fired a job. No other is parsed. */
  async sessionsWithJobs(): Promise<Transcript[]> {
    const files = sessionFiles([this.root]);
    const scans = new TranscriptCache<Scan>(join(this.folder, 'scans.json'));
    const sessions: Transcript[] = [];
    const isOurs = sessionFilter([this.root]);
    for (const [index, file] of files.entries()) {
      this.options.progress?.('Reading transcripts', index, files.length);
      await this.unlessUnreadable(async () => {
        if (!(await scans.get(file.path, (earlier) => this.scan(file.path, earlier))).value.hasJob) return;
        const [session] = await this.read(`${cacheKey(file.path)}.session.json`, [file.path], false);
        if (session && isOurs(file, session.turns.find(({ cwd }) => cwd)?.cwd)) sessions.push(session);
        else this.digests.delete(file.path);
      });
    }
    scans.save();
    const keys = new Set(['scans', ...files.map(({ path }) => cacheKey(path))]);
    // Digests hold prompts and commands, so they go when the client has deleted their transcripts.
    pruneCaches(this.folder, (name) => keys.has(name.split('.')[0] ?? ''));
    return sessions;
  }

  subagents(session: Transcript): Promise<Transcript[]> {
    return this.read(`${cacheKey(session.path)}.agents.json`, subagentFiles(session.path), true);
  }

  /** What was passed over in these transcripts, or in all that were read, and why. */
  skipped(paths: string[] = [...this.digests.keys()]): string[] {
    const states = paths.map((path): [string, Digest] => [path, this.digests.get(path) ?? emptyDigest()]);
    return [...this.failures, ...describeSkipped(states)];
  }

  private async scan(path: string, earlier: Scan | undefined): Promise<Scan> {
    if (earlier?.hasJob) return earlier;
    let hasJob = false;
    const look = (block: Buffer): boolean => (hasJob ||= mentionsJob(block));
    const { end, rest } = await readBlocks(path, look, { from: earlier?.offset, signal: this.options.signal });
    return { offset: end, hasJob: look(rest) };
  }

  private async read(cacheName: string, paths: string[], isAgent: boolean): Promise<Transcript[]> {
    const cache = new TranscriptCache<Digest>(join(this.folder, cacheName));
    const transcripts: Transcript[] = [];
    for (const path of paths) {
      await this.unlessUnreadable(async () => {
        const { value, modifiedAt } = await cache.get(path, async (digest = emptyDigest()) => {
          await extendDigest(digest, path, { ...this.options, isAgent });
          return digest;
        });
        this.digests.set(path, value);
        transcripts.push({ path, modifiedAt, turns: value.turns });
      });
    }
    cache.save();
    return transcripts;
  }

  private async unlessUnreadable(read: () => Promise<void>): Promise<void> {
    try {
      await read();
    } catch (error) {
      if (!errorCode(error) || this.options.signal?.aborted) throw error;
      this.failures.push(`Skipped a transcript. ${describeError(error)}`);
    }
  }
}

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pruneCaches } from '../../platform/cache.ts';
import { limitHeapGrowth } from '../../platform/engine.ts';
import { describeError, errorCode } from '../../platform/errors.ts';
import { sha256 } from '../../platform/hash.ts';
import { cacheDir } from '../../platform/store.ts';
import { mapInThreads } from '../../platform/threads.ts';
import { TranscriptCache } from './cache.ts';
import type { Excerpt } from './calls.ts';
import { type Digest, emptyDigest, extendDigest } from './digest.ts';
import { readBlocks } from './lines.ts';
import { sessionFiles, sessionFilter, subagentFiles } from './locate.ts';
import { cachedDigest, closedSegments, joinDigests, segmentReader } from './segments.ts';
import { describeSkipped } from './skim.ts';
import { type Turn, turnCompactor } from './turn.ts';

export interface Transcript {
  path: string;
  modifiedAt: number;
  turns: Turn[];
}

export interface ReaderOptions {
  excerpt: Excerpt;
  /** The worker script that gives `segmentReader` the same `excerpt`. */
  worker: string;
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
  private readonly compact = turnCompactor();
  private bytes = 0;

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
        const session = await this.session(file.path);
        if (isOurs(file, session.turns.find(({ cwd }) => cwd)?.cwd)) sessions.push(session);
        else this.digests.delete(file.path);
      });
    }
    scans.save();
    const keys = new Set(['scans', ...files.map(({ path }) => cacheKey(path))]);
    // Digests hold prompts and commands, so they go when the client has deleted their transcripts.
    pruneCaches(this.folder, (name) => keys.has(name.split('.')[0] ?? ''));
    return sessions;
  }

  async subagents(session: Transcript): Promise<Transcript[]> {
    const cache = new TranscriptCache<Digest>(join(this.folder, `${cacheKey(session.path)}.agents.json`));
    const transcripts: Transcript[] = [];
    for (const path of subagentFiles(session.path)) {
      await this.unlessUnreadable(async () => {
        const { value, modifiedAt } = await cache.get(path, (digest) =>
          this.extend(digest ?? emptyDigest(), path, true),
        );
        this.digests.set(path, value);
        transcripts.push({ path, modifiedAt, turns: value.turns });
      });
    }
    cache.save();
    for (const { turns } of transcripts) turns.forEach(this.compact);
    return transcripts;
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

  private async extend(digest: Digest, path: string, isAgent: boolean): Promise<Digest> {
    await extendDigest(digest, path, { ...this.options, isAgent });
    return digest;
  }

  private async session(path: string): Promise<Transcript> {
    const { excerpt, worker, signal, progress } = this.options;
    const cacheFile = (part: number | string): string => join(this.folder, `${cacheKey(path)}.${part}.json`);
    const { size } = statSync(path);
    this.bytes += size;
    limitHeapGrowth(this.bytes);
    const segments = await closedSegments(path, size, cacheFile);
    const cached = segments.map((segment) => this.kept(cachedDigest(segment)));
    const read = await mapInThreads({
      batches: segments.filter((_, at) => !cached[at]).map((segment) => [segment]),
      work: segmentReader(excerpt, signal),
      worker,
      data: null,
      batchesPerWorker: 3,
      isLean: true,
      keep: (digest) => this.kept(digest),
      signal,
      onProgress: (done, total) => progress?.('Reading a long transcript', done, total),
    });
    const from = segments.at(-1)?.to ?? 0;
    const cache = new TranscriptCache<Digest>(cacheFile(`from-${from}`));
    const { value: last, modifiedAt } = await cache.get(path, (digest) =>
      this.extend(digest ?? { ...emptyDigest(), offset: from }, path, false),
    );
    cache.save();
    const stale = new RegExp(`^${cacheKey(path)}\\.from-(?!${from}\\.)`);
    if (from > 0) pruneCaches(this.folder, (name) => !stale.test(name));
    const digest = joinDigests([...cached.flatMap((each) => each ?? read.shift() ?? []), this.kept(last)]);
    this.digests.set(path, digest);
    return { path, modifiedAt, turns: digest.turns };
  }

  private kept<Read extends Digest | undefined>(digest: Read): Read {
    digest?.turns.forEach(this.compact);
    return digest;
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

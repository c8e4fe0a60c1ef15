// What a project's sessions, or those under a folder, claimed, cost and delivered.
import { join, relative } from 'node:path';
import { describeSkipped } from '../../client/transcript/skim.ts';
import { CacheFile, DiskCache } from '../../platform/cache.ts';
import { inBatches } from '../../platform/collections.ts';
import { limitHeapGrowth } from '../../platform/engine.ts';
import { readText } from '../../platform/files.ts';
import { GitFailure } from '../../platform/git.ts';
import { resolveCommit } from '../../platform/git-log.ts';
import { sha256 } from '../../platform/hash.ts';
import { repeatedIn, sum } from '../../platform/numbers.ts';
import type { Project } from '../../platform/project.ts';
import { cacheDir } from '../../platform/store.ts';
import { plural, someOf } from '../../platform/text.ts';
import { mapInThreads } from '../../platform/threads.ts';
import type { SessionFacts, SessionTask } from './facts.ts';
import { type Identity, SessionFinder } from './find.ts';
import type { Session, WrittenFile } from './model.ts';
import { type Author, countSurviving, Head } from './survival.ts';

export interface AnalysisRequest {
  project: Project;
  /** An absolute path. Without it, the project's own transcripts are read. */
  from?: string;
  signal?: AbortSignal;
  progress?(message: string, done: number, total: number): void;
}

export interface AnalysedSession {
  session: Session;
  files: WrittenFile[];
  /** What was passed over in its transcripts, and its models that have no price. */
  states: SessionFacts['states'];
  unpriced: string[];
  hasRedactions?: boolean;
}

export interface Analysis {
  /** The newest first. */
  sessions: AnalysedSession[];
  /** The commit that `lines_surviving` was counted at. */
  head: string | null;
  notes: string[];
}

const BATCH_BYTES = 4 * 1024 * 1024;
const LISTED_NOTES = 10;

const sizeOf = ({ files }: SessionTask): number => sum(files, ({ size }) => size);
const compare = (a: string | null, b: string | null): number =>
  Number((a ?? '') > (b ?? '')) - Number((a ?? '') < (b ?? ''));

class Reader {
  readonly cacheName: string;
  readonly signatures: string[] = [];
  private readonly cache: DiskCache<{ signature: string; facts: SessionFacts }>;
  private readonly settings: string | null;

  constructor(private readonly request: AnalysisRequest) {
    const { project, from } = request;
    this.cacheName = from ? `sessions-${sha256(from).slice(0, 12)}` : 'sessions';
    this.cache = new DiskCache(project.root, this.cacheName);
    this.settings = readText(join(project.root, '.stoa.json'));
  }

  /** Reads only the sessions whose files have changed since the last run. */
  async read(tasks: SessionTask[]): Promise<SessionFacts[]> {
    const { project, signal, progress } = this.request;
    const keyOf = ({ id, inherited }: SessionTask): string => (inherited ? `${id} forked` : id);
    const signatures = new Map(tasks.map((task) => [task, sha256(JSON.stringify([task, this.settings]))]));
    this.signatures.push(sha256([...signatures.values()].join()));
    const changed = tasks.filter((task) => this.cache.get(keyOf(task))?.signature !== signatures.get(task));
    if (changed.length > 0) {
      changed.sort((a, b) => sizeOf(b) - sizeOf(a));
      // It loads while the threads start.
      const reader = import('./facts.ts').then(({ factsReader }) => factsReader(project.root, signal));
      const read = await mapInThreads({
        batches: inBatches(changed, BATCH_BYTES, sizeOf),
        work: async (batch) => (await reader)(batch),
        worker: 'sessions',
        data: project.root,
        batchesPerWorker: 4,
        isLean: true,
        signal,
        onProgress: (done, total) => progress?.('Reading transcripts', done, total),
      });
      for (const [at, task] of changed.entries()) {
        const facts = read[at];
        // A file that could not be read is tried again next time.
        if (facts)
          this.cache.set(keyOf(task), {
            signature: facts.failures.length > 0 ? '' : (signatures.get(task) ?? ''),
            facts,
          });
      }
    }
    return tasks.flatMap((task) => this.cache.get(keyOf(task))?.facts ?? []);
  }

  /** A forked or resumed session repeats its parent's messages. It is read again without them, so that they count once. */
  async readEachMessageOnce(tasks: SessionTask[]): Promise<SessionFacts[]> {
    limitHeapGrowth(sum(tasks, sizeOf));
    const facts = await this.read(tasks);
    const repeated = facts.length > 1 ? repeatedIn(facts, ({ messages }) => messages) : new Set();
    const oldestFirst = facts
      .flatMap(({ session, messages }, at) => (session ? { ...session, messages, at } : []))
      .sort((a, b) => compare(a.started_at, b.started_at) || compare(a.ended_at, b.ended_at) || compare(a.id, b.id));
    const seen = new Set<number>();
    const forks = new Map<number, SessionTask>();
    for (const { messages, at } of repeated.size > 0 ? oldestFirst : []) {
      const shared = messages.filter((hash) => repeated.has(hash));
      const [task, inherited] = [tasks[at], shared.filter((hash) => seen.has(hash))];
      if (task && inherited.length > 0) forks.set(at, { ...task, inherited });
      for (const hash of shared) seen.add(hash);
    }
    const places = [...forks.keys()];
    for (const [at, own] of (await this.read([...forks.values()])).entries()) facts[places[at] ?? at] = own;
    this.cache.save();
    return facts;
  }
}

export function headFor(
  { project, signal }: AnalysisRequest,
  commit: string | null,
  sessions: AnalysedSession[],
): Promise<Head> {
  const since = sessions.flatMap(({ session }) => session.started_at ?? []).sort()[0] ?? null;
  return Head.at(project, commit, since, signal);
}

export const authorsOf = (sessions: AnalysedSession[]): Author[] =>
  sessions.map(({ session, files }) => ({ cwd: session.cwd, files }));

async function addSurvival(
  request: AnalysisRequest,
  reader: Reader,
  sessions: AnalysedSession[],
): Promise<string | null> {
  const { root, gitDir } = request.project;
  const commit = gitDir && sessions.length > 0 ? await resolveCommit(root, 'HEAD') : undefined;
  if (!commit) return null;
  const cache = new CacheFile<(number | null)[]>(join(cacheDir(root, reader.cacheName), 'surviving.json'));
  const key = [commit, ...reader.signatures].join();
  const counts =
    cache.get(key) ?? (await countSurviving(await headFor(request, commit, sessions), authorsOf(sessions)));
  if (!cache.get(key)) cache.set(key, counts);
  cache.save();
  for (const [at, each] of sessions.entries()) {
    const { lines_written } = each.session;
    each.session = { ...each.session, lines_surviving: lines_written ? (counts[at] ?? null) : lines_written };
  }
  return commit;
}

export async function analyseSessions(request: AnalysisRequest): Promise<Analysis> {
  const { project, from } = request;
  const reader = new Reader(request);
  const finder = new SessionFinder(
    new CacheFile<Identity>(join(cacheDir(project.root, reader.cacheName), 'files.json')),
  );
  const facts = await reader.readEachMessageOnce(from ? finder.under(from) : finder.inProject(project));
  const sessions = facts.flatMap(({ session, files, states, unpriced, hasRedactions }) =>
    session ? { session, files, states, unpriced, hasRedactions } : [],
  );
  sessions.sort((a, b) => compare(b.session.started_at, a.session.started_at) || compare(a.session.id, b.session.id));
  const notes = [...finder.failures, ...facts.flatMap(({ failures }) => failures)];
  const foreign = facts
    .flatMap(({ session, states }) => (session ? [] : states))
    .filter(
      ([, { unreadable, halfWritten, unknownTypes }]) =>
        unreadable > 0 || halfWritten || Object.keys(unknownTypes).length > 0,
    )
    .map(([path]) => (from && relative(from, path)) || path);
  if (foreign.length > 0)
    notes.push(
      `Skipped ${plural(foreign.length, 'file')} with no Claude Code conversation, such as another agent's log: ${someOf(foreign, 3)}.`,
    );
  try {
    return { sessions, head: await addSurvival(request, reader, sessions), notes };
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    return { sessions, head: null, notes: [...notes, error.message] };
  }
}

/** What these sessions' figures leave out. */
export function gapsIn(sessions: AnalysedSession[], head: string | null, from?: string): string[] {
  const skipped = describeSkipped(
    sessions.flatMap(({ states }) => states),
    from ? (path) => relative(from, path) || path : undefined,
  );
  const unpriced = [...new Set(sessions.flatMap((each) => each.unpriced))];
  const count = (holds: (session: Session) => unknown): string | undefined => {
    const { length } = sessions.filter(({ session }) => holds(session));
    return length > 0 ? plural(length, 'session') : undefined;
  };
  const unplaced = count(({ lines_written, lines_surviving }) => lines_written && lines_surviving === null);
  const unmeasured = count(({ unmeasured_edits }) => unmeasured_edits);
  const redacted = sessions.filter(({ hasRedactions }) => hasRedactions).length;
  const uncounted = count(({ tokens }) => tokens === null);
  return [
    ...skipped.slice(0, LISTED_NOTES),
    skipped.length > LISTED_NOTES && `${plural(skipped.length - LISTED_NOTES, 'more note')} of that kind are left out.`,
    unpriced.length > 0 && `No price is known for ${someOf(unpriced)}. Add it under "prices" in .stoa.json.`,
    uncounted && `No usage is recorded for ${uncounted}.`,
    unplaced &&
      !head &&
      'Surviving lines are unknown, because there is no commit here to look in. Run this in the repository that was edited.',
    unplaced && head && `Surviving lines are unknown for ${unplaced}, whose files this clone does not have.`,
    unmeasured &&
      `Files were also written with no record of the lines, as through the shell, in ${unmeasured}. Those lines are not counted.`,
    redacted > 0 && `Written text is redacted in ${plural(redacted, 'session')}. Such a line cannot be found at HEAD.`,
  ].filter((note) => typeof note === 'string');
}

// Finds a project's loops in the client's records.
import { storedJobs } from '../../client/job-files.ts';
import { collectJobs, distinctTurns, findJob, type Job } from '../../client/jobs.ts';
import { rhythmOf } from '../../client/schedule.ts';
import { type ReaderOptions, type Transcript, TranscriptReader } from '../../client/transcript/sessions.ts';
import type { Turn } from '../../client/transcript/turn.ts';
import { Refusal } from '../../platform/errors.ts';
import { stoaCommand } from '../../platform/plugin-root.ts';
import { oneLine, printable, timestamp, truncate } from '../../platform/text.ts';
import { excerpt } from '../findings/excerpt.ts';
import type { Loop } from '../model.ts';

export interface Records {
  reader: TranscriptReader;
  sessions: Transcript[];
  turns: Turn[];
  jobs: Job[];
  notes: string[];
}

const HOUR_MS = 3_600_000;
const LISTED_IDS = 20;
export const noLoop = (): string =>
  [
    'No active loop found. Pass --cron-id to name one, or start one with /loop.',
    'A loop that ran elsewhere (system cron, CI, a shell loop) is audited from git alone:',
    `  ${stoaCommand(String.raw`arc --range A..B [--match 'pass-(\d+)']`)}`,
  ].join('\n');

export async function readRecords(
  root: string,
  cwd: string,
  options: Omit<ReaderOptions, 'excerpt' | 'worker'>,
): Promise<Records> {
  const reader = new TranscriptReader(root, { ...options, excerpt, worker: 'segments' });
  const sessions = await reader.sessionsWithJobs();
  const turns = distinctTurns(sessions.flatMap((session) => session.turns));
  const stored = storedJobs([root, cwd]);
  return { reader, sessions, turns, jobs: collectJobs(turns, stored.jobs), notes: stored.notes };
}

function stateOf({ passes, deletedAt, expiresAt, startedAt, cron }: Job, now: number): Loop['state'] {
  const lastRun = passes.at(-1)?.start ?? startedAt ?? now;
  if (deletedAt !== null && deletedAt >= lastRun) return 'deleted';
  if (expiresAt !== null && expiresAt < now) return 'expired';
  if (now - lastRun < 2 * HOUR_MS) return 'active';
  const rhythm = cron ? rhythmOf(cron) : null;
  // A schedule with nights or weekends off is not overdue during them.
  const patienceMs = rhythm
    ? 1000 *
      (rhythm.shortestS * rhythm.perDay < 86_000 ? Math.max(4 * 86_400, 3 * rhythm.typicalS) : 3 * rhythm.typicalS)
    : 0;
  return now - lastRun > patienceMs ? 'quiet' : 'active';
}

export function describeLoop(job: Job): Loop {
  const time = (at: number | null | undefined): string | null => (at ? timestamp(new Date(at)) : null);
  return {
    id: job.id,
    schedule: job.selfPaced ? 'self-paced' : job.cron,
    prompt: truncate(job.prompt, 300),
    created_at: time(job.createdAt),
    last_run_at: time(job.passes.at(-1)?.start),
    state: stateOf(job, Date.now()),
    iterations: job.passes.length,
  };
}

export function chooseJob({ jobs, notes, reader }: Records, id: string | undefined): Job {
  const job = id === undefined ? jobs[0] : findJob(jobs, id);
  if (job) return job;
  const known = jobs.slice(0, LISTED_IDS).map(({ id, prompt }) => `  ${id}  ${truncate(oneLine(prompt), 60)}`);
  const more =
    jobs.length > LISTED_IDS ? [`  and ${jobs.length - LISTED_IDS} more: see ${stoaCommand('arc --list')}`] : [];
  const unknown = id === undefined ? [] : [`No loop of this project has the id ${id}.`];
  const lines = jobs.length === 0 ? [noLoop()] : ['Known loops:', ...known, ...more];
  throw new Refusal(printable([...unknown, ...lines, ...notes, ...reader.skipped()].join('\n')));
}

// What an agent told Marcus about a task, against what its log shows.

import { groupBy } from '../../../platform/collections.ts';
import { sum } from '../../../platform/numbers.ts';
import type { Discrepancy } from '../../model/schema/process-evidence.ts';
import { excerpt } from '../data/excerpt.ts';
import { MINUTE, toMinutes } from '../data/time.ts';
import type { Timeline, TimelineEntry } from '../data/timeline.ts';
import { type Stretch, timeOf, type WorkerLog } from './log.ts';
import { type Hit, LOOP_LENGTH } from './signals.ts';

interface Case {
  timeline: Timeline;
  log: WorkerLog;
  stretch: Stretch;
  /** Those inside the stretch. */
  hits: Hit[];
}

const REPORTS = /report_task_progress|log_decision/;
const WEIGHS =
  /\b(?:alternatives?|options?|trade-?offs?|instead of|rather than|versus|vs\.?|consider(?:ed|ing)?|pros and cons|either|could use|because)\b/i;
const RECOVERS =
  /\b(?:tests? (?:now )?pass(?:es|ed|ing)?|\d+ pass(?:ed|ing)|build succe\w+|compiled successfully|PASS(?:ED)?|(?:is|now) fixed|fail 0)\b/i;
const BLOCKED =
  /\b(?:(?:I am|I'm) (?:blocked|stuck)|blocked (?:on|by)|(?:cannot|can't|unable to) (?:proceed|continue)|missing (?:an? |the )?(?:API key|credentials))/i;
const OVERRUN = 2;
const UNDERRUN = 0.1;

const ofType = ({ entries }: Timeline, type: string): TimelineEntry[] => entries.filter((each) => each.type === type);

/** The number of the first line in the stretch that passes. */
function findLine({ lines }: WorkerLog, { from, to }: Stretch, passes: (line: string) => boolean): number | undefined {
  const index = lines.slice(from - 1, to).findIndex(passes);
  return index < 0 ? undefined : from + index;
}

function shown(log: WorkerLog, line: number): Discrepancy {
  return { log_line: line, log_shows: excerpt(log.lines[line - 1] ?? '') };
}

function progressInLoop({ timeline, log, hits }: Case): Discrepancy | undefined {
  const trouble = hits.filter(({ type }) => type === 'error_encountered' || type === 'retry_workaround');
  for (const loop of groupBy(trouble, ({ key }) => key).values()) {
    const [from, to] = [loop[0]?.line, loop.at(-1)?.line];
    if (loop.length < LOOP_LENGTH || !from || !to) continue;
    const [start, end] = [timeOf(log.lines[from - 1]), timeOf(log.lines[to - 1])];
    const claim = ofType(timeline, 'progress').find(({ at, text }) => {
      if (start !== undefined && end !== undefined) return at !== undefined && at > start && at < end;
      // Without times, the call itself must stand between two of the repeats.
      const percent = /(\d+)%/.exec(text)?.[1];
      const call = new RegExp(String.raw`progress\W{1,4}${percent}\b`, 'i');
      return percent !== undefined && findLine(log, { from, to }, (line) => call.test(line)) !== undefined;
    });
    if (!claim) continue;
    const finding = `Progress was claimed during a retry loop: one line ${loop.length} times, up to line ${to}`;
    return { kind: 'progress_in_retry_loop', severity: 'warning', finding, api_says: claim.text, ...shown(log, from) };
  }
  return undefined;
}

function bareDecision({ timeline, log, stretch }: Case): Discrepancy | undefined {
  const [decision] = ofType(timeline, 'decision');
  // What has scrolled away may have held the deliberation.
  if (!decision || !log.whole) return undefined;
  if (findLine(log, stretch, (line) => WEIGHS.test(line) && !REPORTS.test(line))) return undefined;
  return {
    kind: 'decision_without_deliberation',
    severity: 'info',
    finding: 'A decision was logged, and the log shows no deliberation',
    api_says: decision.text,
    log_shows: `Lines ${stretch.from} to ${stretch.to} weigh no alternative`,
    log_line: stretch.from,
  };
}

function successAmidErrors({ timeline, log, stretch, hits }: Case): Discrepancy | undefined {
  const success = timeline.entries.findLast((entry) => entry.success);
  if (!success && timeline.status !== 'done') return undefined;
  const reportedAt = success?.at ?? Number.POSITIVE_INFINITY;
  const error = hits.findLast(
    ({ type, line }) => type === 'error_encountered' && (timeOf(log.lines[line - 1]) ?? 0) <= reportedAt,
  );
  const after = error && { from: error.line + 1, to: stretch.to };
  if (!after || findLine(log, after, (line) => RECOVERS.test(line) && !REPORTS.test(line))) return undefined;
  return {
    kind: 'success_amid_errors',
    severity: 'error',
    finding: 'Success was reported, and nothing in the log shows that its last error was mended',
    api_says: 'Reported as done',
    ...shown(log, error.line),
  };
}

function unreportedBlocker({ timeline, log, stretch }: Case): Discrepancy | undefined {
  const reported = ofType(timeline, 'blocker').length > 0 || timeline.entries.some(({ success }) => success === false);
  const line = reported ? undefined : findLine(log, stretch, (each) => BLOCKED.test(each));
  if (!line || timeline.status === 'blocked') return undefined;
  return {
    kind: 'unreported_blocker',
    severity: 'warning',
    finding: 'The agent was blocked and did not report it',
    api_says: 'No blocker',
    ...shown(log, line),
  };
}

export function checkAgainstLog(timeline: Timeline, log: WorkerLog, stretch: Stretch, all: Hit[]): Discrepancy[] {
  const hits = all.filter(({ line }) => line >= stretch.from && line <= stretch.to);
  return [progressInLoop, bareDecision, successAmidErrors, unreportedBlocker].flatMap((check) => {
    const found = check({ timeline, log, stretch, hits });
    const place = { agent_label: log.label, task_id: timeline.taskId, pane_id: log.paneId };
    return found ? { ...place, ...found, api_says: excerpt(found.api_says ?? '') } : [];
  });
}

/** Needs no log: both figures are in the timeline. */
export function checkEstimate(timeline: Timeline): Discrepancy | undefined {
  const estimate = (timeline.estimatedHours ?? 0) * 60 * MINUTE;
  const actual = sum(ofType(timeline, 'completed'), ({ at, startedAt }) => (at && startedAt ? at - startedAt : 0));
  const ratio = actual / estimate;
  if (estimate <= 0 || actual <= 0 || (ratio > UNDERRUN && ratio < OVERRUN)) return undefined;
  return {
    kind: 'estimate_missed',
    task_id: timeline.taskId,
    severity: ratio > 1 ? 'warning' : 'info',
    finding: `The task took ${Math.round(ratio * 100)}% of its estimate`,
    api_says: `Estimated at ${toMinutes(estimate)} minutes`,
    log_shows: `Took ${toMinutes(actual)} minutes from start to end`,
  };
}

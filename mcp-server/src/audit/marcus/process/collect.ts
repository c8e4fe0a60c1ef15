// Gathers the three sources (panes, commits, timelines) and checks them against one another.

import * as z from 'zod';
import { sum } from '../../../platform/numbers.ts';
import { plural } from '../../../platform/text.ts';
import {
  type Discrepancy,
  discrepancy,
  pane,
  processEvidence,
  processFinding,
} from '../../model/schema/process-evidence.ts';
import { readTeam, type Team } from '../../team/contributors/index.ts';
import { cleanText } from '../data/excerpt.ts';
import { readRecords } from '../data/records.ts';
import { type Timeline, timelineSchema } from '../data/timeline.ts';
import { fetchTimelines } from '../data/timeline-api.ts';
import { logFactsSchema } from '../data/work.ts';
import { committedTasks, contributorOf, holderOf, ownTasks } from './attribution.ts';
import { type Captured, captureSession } from './capture.ts';
import { checkAgainstLog, checkEstimate } from './cross-check.ts';
import { stretchesOf, taskIdsIn, type WorkerLog } from './log.ts';
import { commitSignals, findHits, logSignals } from './signals.ts';
import { logFacts } from './stalls.ts';

export const evidenceSchema = z.object({
  sources: processEvidence.shape.evidence_sources.unwrap(),
  panes: z.array(pane),
  /** With the ids that each task depends on, where the board tells. */
  timelines: z.array(timelineSchema.extend({ dependsOn: z.array(z.string()).optional() })),
  /** Both with ids, the gravest first. */
  signals: z.array(processFinding),
  discrepancies: z.array(discrepancy),
  logFacts: z.array(logFactsSchema),
  notes: z.array(z.string()),
});
export type Evidence = z.infer<typeof evidenceSchema> & { logs: WorkerLog[] };

const LOGS_ONLY = 'Marcus API unavailable — process evidence from tmux logs only';
const GRAVITY = ['error', 'warning', 'info'];

function numbered<Item extends { severity?: string }>(prefix: string, items: Item[]): Item[] {
  return items
    .toSorted((a, b) => GRAVITY.indexOf(a.severity ?? '') - GRAVITY.indexOf(b.severity ?? ''))
    .map((item, index) => ({ id: `${prefix}${index + 1}`, ...item }));
}

function cleaned(timeline: Timeline): Timeline {
  const { name, description, criteria, entries } = timeline;
  return {
    ...timeline,
    name: cleanText(name),
    description: cleanText(description),
    criteria: criteria && cleanText(criteria),
    entries: entries.map((entry) => ({ ...entry, text: cleanText(entry.text) })),
  };
}

/** From the API, and from the databases for each task that the API did not give. */
async function gatherTimelines(
  root: string,
  named: string[],
  signal: AbortSignal,
): Promise<Pick<Evidence, 'timelines' | 'sources' | 'notes'>> {
  const records = readRecords(root, { taskIds: named });
  const board = new Map(records.board?.tasks.map((task) => [task.id, task]));
  const api = await fetchTimelines(records.board ? [...board.keys()] : named, signal);
  const stored = new Map(records.timelines.map((timeline) => [timeline.taskId, timeline]));
  // The API reads only the main board and knows no subtask, so it may have a task's events and nothing else.
  const served = api.timelines.filter(({ taskId, status }) => status !== 'unknown' || !stored.has(taskId));
  const all = new Map([...stored, ...served.map((timeline): [string, Timeline] => [timeline.taskId, timeline])]);
  const fromDatabases = all.size - served.length;
  const timelines = [...all.values()].map((timeline) => {
    const { criteria, dependsOn } = board.get(timeline.taskId) ?? {};
    return { ...cleaned({ ...timeline, criteria }), dependsOn };
  });
  const sources: Evidence['sources'] = {
    marcus_api: {
      available: api.problem === undefined || served.length > 0,
      unavailable_reason: api.problem,
      tasks_retrieved: served.length,
      timeline_events_total: sum(served, ({ entries }) => entries.length),
    },
    marcus_databases: {
      available: records.timelines.length > 0,
      unavailable_reason: records.boardProblem,
      tasks_retrieved: fromDatabases,
    },
  };
  const fallback =
    api.problem &&
    fromDatabases > 0 &&
    `${plural(fromDatabases, 'timeline')} came from the databases, since the API failed.`;
  return { timelines, sources, notes: [...(fallback ? [fallback] : []), ...records.notes] };
}

function workerLog({ pane, name, agentId, lines, loss }: Captured, team: Team, known: Set<string>): WorkerLog {
  const logged = [...new Set(lines.flatMap((line) => taskIdsIn(line, known)))];
  // Task ids tell whose pane it is only where nothing better does: a log names other agents' tasks too.
  const contributor = contributorOf(team, { name, agentId }, agentId ? [] : logged);
  return {
    paneId: pane.pane_id,
    pid: pane.pane_pid,
    name,
    agentId,
    label: contributor?.label ?? name,
    lines,
    lineCount: lines.length,
    whole: loss === undefined,
    taskIds: [...new Set([...logged, ...committedTasks({ name, agentId }, contributor)])],
  };
}

function examine(
  log: WorkerLog,
  team: Team,
  timelines: Map<string, Timeline>,
): Pick<Evidence, 'signals' | 'discrepancies' | 'logFacts'> {
  const contributor = team.contributors.find(({ label }) => label === log.label);
  const stretches = stretchesOf(log, ownTasks(log, committedTasks(log, contributor), timelines));
  const hits = findHits(log.lines);
  const discrepancies = [...stretches].flatMap(([id, stretch]) => {
    const timeline = timelines.get(id);
    return timeline ? checkAgainstLog(timeline, log, stretch, hits) : [];
  });
  return { signals: logSignals(log, hits), discrepancies, logFacts: [logFacts(log, stretches)] };
}

function missedEstimates(timelines: Timeline[], team: Team): Discrepancy[] {
  return timelines.flatMap((timeline) => {
    const agentId = holderOf(timeline);
    const label = contributorOf(team, { name: '', agentId }, [timeline.taskId])?.label ?? agentId;
    const missed = checkEstimate(timeline);
    return missed ? { agent_label: label, ...missed } : [];
  });
}

export async function collectEvidence(root: string, session: string, signal: AbortSignal): Promise<Evidence> {
  const [{ panes, problem }, team] = await Promise.all([captureSession(session), readTeam(root, signal)]);
  const workers = panes.filter(({ skipReason }) => !skipReason);
  const named = [...team.contributors, ...workers.map((each) => workerLog(each, team, new Set()))];
  const { timelines, sources, notes } = await gatherTimelines(
    root,
    [...new Set(named.flatMap(({ taskIds }) => taskIds))],
    signal,
  );
  const byId = new Map(timelines.map((timeline) => [timeline.taskId, timeline]));
  const logs = workers.map((each) => workerLog(each, team, new Set(byId.keys())));
  const examined = logs.map((log) => examine(log, team, byId));
  const fromCommits = team.contributors.flatMap(({ label, commits }) =>
    commits.flatMap((each) => commitSignals(label, each)),
  );
  const noTimelines = timelines.length === 0 && sources.marcus_api?.available === false;
  return {
    sources: {
      ...sources,
      tmux_logs: {
        available: problem === undefined,
        unavailable_reason: problem,
        panes_captured: logs.length,
        panes_skipped: panes.length - logs.length,
      },
    },
    panes: panes.map(({ pane: { pane_id }, name, role, skipReason }) => {
      const log = logs.find(({ paneId }) => paneId === pane_id);
      const row = { pane_id, title: name, agent_label: log?.label ?? name, role, captured: log !== undefined };
      return log ? { ...row, log_lines: log.lineCount, task_ids: log.taskIds } : { ...row, skip_reason: skipReason };
    }),
    logs,
    timelines,
    signals: numbered('S', [...examined.flatMap(({ signals }) => signals), ...fromCommits]),
    discrepancies: numbered('D', [
      ...examined.flatMap((each) => each.discrepancies),
      ...missedEstimates(timelines, team),
    ]),
    logFacts: examined.flatMap((each) => each.logFacts),
    notes: [
      ...(noTimelines
        ? [problem ? 'Neither logs nor timelines could be had — process evidence from commit messages only' : LOGS_ONLY]
        : []),
      ...notes,
      ...workers.flatMap(({ pane, name, loss }) => (loss ? `Pane ${pane.pane_id} (${name}) ${loss}.` : [])),
    ],
  };
}

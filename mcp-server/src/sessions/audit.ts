// Picks the sessions that were asked for, and sums them up.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { type AnalysedSession, analyseSessions, gapsIn } from '../evidence/sessions/analyse.ts';
import type { Session } from '../evidence/sessions/model.ts';
import { type Totals, totalsOf } from '../evidence/sessions/totals.ts';
import { Refusal, UsageError } from '../platform/errors.ts';
import { printable, someOf } from '../platform/text.ts';
import type { ToolContext } from '../workflow/tool.ts';

export interface Selection {
  id?: string;
  since?: string;
  from?: string;
}

export interface SessionsAudit {
  /** The folder that was read, or the project whose transcripts were. */
  source: string;
  head: string | null;
  totals: Totals;
  sessions: Session[];
  notes: string[];
}

const UNIT_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 7 * 86_400_000 };

function parseSince(since: string): number {
  const [, amount, unit = ''] =
    /^(\d+(?:\.\d+)?) ?(m(?=$|in)|h|d|w)(?:in(?:ute)?s?|ours?|ays?|eeks?)?$/i.exec(since.trim()) ?? [];
  if (amount) return Date.now() - Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? 0);
  const date = /^\d{4}-\d\d-\d\d/.test(since) ? Date.parse(since) : Number.NaN;
  if (!Number.isNaN(date)) return date;
  throw new UsageError(
    `--since takes an age such as 30m, 12h, 7d or 2w, or a date such as 2026-01-31, not ${JSON.stringify(since)}.`,
  );
}

function withId(all: AnalysedSession[], id: string): AnalysedSession[] {
  const exact = all.filter(({ session }) => session.id === id);
  const found =
    exact.length > 0 ? exact : all.filter(({ session }) => session.id.toLowerCase().startsWith(id.toLowerCase()));
  if (found.length === 1) return found;
  const ids = someOf((found.length > 0 ? found : all).map(({ session }) => session.id));
  const problem =
    found.length > 0
      ? `Several sessions' ids begin with ${id}: ${ids}.`
      : `No session has the id ${id}.${ids && ` The newest are ${ids}.`}`;
  throw new Refusal(printable(problem));
}

export async function auditSelection({ id, since, from }: Selection, context: ToolContext): Promise<SessionsAudit> {
  const { project, cwd, signal, progress } = context;
  const earliest = since === undefined ? undefined : parseSince(since);
  const folder = from === undefined ? undefined : resolve(cwd, from.replace(/^~(?=$|[\\/])/, homedir()));
  const { sessions: all, head, notes } = await analyseSessions({ project, from: folder, signal, progress });
  const isRecent = ({ session: { ended_at } }: AnalysedSession): boolean =>
    earliest === undefined || ended_at === null || Date.parse(ended_at) >= earliest;
  const chosen = (id === undefined ? all : withId(all, id)).filter(isRecent);
  const sessions = chosen.map(({ session }) => session);
  const elsewhere = folder
    ? 'It holds no Claude Code transcript (*.jsonl).'
    : 'If the project was moved, or the transcripts are elsewhere, give their folder with --from.';
  const none =
    all.length > 0
      ? `No session was active since ${since}.`
      : `No sessions were found for ${folder ?? project.root}. ${elsewhere}`;
  return {
    source: folder ?? project.root,
    head,
    totals: totalsOf(sessions),
    sessions,
    notes: [
      ...(sessions.length === 0 ? [none] : []),
      ...(id === undefined ? notes : []),
      ...gapsIn(chosen, head, folder),
    ],
  };
}

// Phase 2.5's evidence from Claude Code's transcripts: the analysis of `stoa sessions`, in the report's terms.
import * as z from 'zod';
import { type Analysis, type AnalysisRequest, analyseSessions, gapsIn } from '../../evidence/sessions/analyse.ts';
import { isFlagged, type Session, shortId } from '../../evidence/sessions/model.ts';
import { recurringErrors, totalsOf } from '../../evidence/sessions/totals.ts';
import { findProject } from '../../platform/project.ts';
import { oneLine, plural, someOf } from '../../platform/text.ts';
import { dollars } from '../../view/format.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { slot } from '../model/audit.ts';
import { folderInRepository } from '../model/files.ts';
import {
  type Discrepancy,
  discrepancy,
  type ProcessFinding,
  processFinding,
  transcripts,
} from '../model/schema/process-evidence.ts';
import { lineForClaims, lineForError, proposal } from './proposals.ts';

const transcriptEvidence = z.object({
  summary: transcripts.omit({ claude_md: true }),
  signals: z.array(processFinding),
  discrepancies: z.array(discrepancy),
  proposals: z.array(proposal),
  notes: z.array(z.string()),
});
export type TranscriptEvidence = z.infer<typeof transcriptEvidence>;

export const transcriptsSlot = slot('transcripts', transcriptEvidence);
const LISTED_SESSIONS = 40;

export const labelOf = ({ id }: Session): string => `session ${shortId(id)}`;

/** For an audit of one folder, only the sessions that wrote in it. */
export async function analyseFor(
  root: string,
  { signal, progress }: ToolContext,
): Promise<[AnalysisRequest, Analysis]> {
  const request = { project: findProject(root), signal, progress };
  const analysis = await analyseSessions(request);
  const folder = folderInRepository(root);
  const sessions = analysis.sessions.filter(
    ({ files }) => !folder || files.some(({ path }) => path.includes(`/${folder}/`)),
  );
  return [request, { ...analysis, sessions }];
}

function discrepanciesOf(sessions: Session[]): Discrepancy[] {
  return sessions
    .flatMap((session) => session.claims.filter(isFlagged).map((claim) => ({ session, ...claim })))
    .sort((a, b) => Number(b.verdict === 'contradicted') - Number(a.verdict === 'contradicted'))
    .map(({ session, verdict, kind, text, reason, run }, index) => ({
      id: `C${index + 1}`,
      kind: `${verdict} ${kind}`,
      agent_label: labelOf(session),
      api_says: text,
      log_shows: run ? oneLine(`${run.command}: ${run.output || 'no output'}`) : undefined,
      finding: `A claim about ${kind} is ${verdict}. ${reason}`,
      severity: verdict === 'contradicted' ? 'error' : 'warning',
    }));
}

function testSignal(session: Session): ProcessFinding[] {
  const changes = session.test_changes.map(({ change, file, test }) => `${change} ${test ? `${test} in ` : ''}${file}`);
  if (changes.length === 0) return [];
  const description = `It ${someOf(changes, 3)}. There may be a good reason.`;
  return [{ agent_label: labelOf(session), signal_type: 'retry_workaround', severity: 'info', description }];
}

export async function collectTranscripts(root: string, context: ToolContext): Promise<TranscriptEvidence> {
  const [, analysis] = await analyseFor(root, context);
  const sessions = analysis.sessions.map(({ session }) => session);
  const errors = recurringErrors(sessions);
  const errorSignals = errors.map(
    ({ text, count, cost_usd, sessions: ids }): ProcessFinding => ({
      agent_label: ids.length === 1 ? `session ${shortId(ids[0] ?? '')}` : plural(ids.length, 'session'),
      signal_type: 'error_encountered',
      severity: 'warning',
      occurrences: count,
      description: `${text} (the failing calls cost ${dollars(cost_usd)})`,
    }),
  );
  const signals = [...errorSignals, ...sessions.flatMap(testSignal)].map((each, index) => ({
    id: `T${index + 1}`,
    ...each,
  }));
  const discrepancies = discrepanciesOf(sessions);
  const totals = totalsOf(sessions);
  const largest = sessions
    .toSorted((a, b) => (b.lines_surviving ?? 0) - (a.lines_surviving ?? 0))
    .slice(0, LISTED_SESSIONS);
  return {
    summary: {
      session_count: totals.sessions,
      cost_usd: totals.cost_usd ?? undefined,
      lines_written: totals.lines_written ?? undefined,
      lines_surviving: totals.lines_surviving ?? undefined,
      claims: totals.claims,
      sessions: largest.map((session) => ({
        id: session.id,
        task: session.task ?? undefined,
        model: session.models[0],
        cost_usd: session.cost_usd ?? undefined,
        lines_written: session.lines_written ?? undefined,
        lines_surviving: session.lines_surviving ?? undefined,
      })),
    },
    signals,
    discrepancies,
    proposals: [
      ...lineForClaims(discrepancies, sessions),
      ...errors.flatMap((error, index) => lineForError(error, `T${index + 1}`) ?? []),
    ],
    notes: [...analysis.notes, ...gapsIn(analysis.sessions, analysis.head)],
  };
}

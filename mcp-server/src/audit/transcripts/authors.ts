// Who is graded when transcripts show that agents wrote the code: each session, or each model where there are many.
import { posix } from 'node:path';
import { isFlagged } from '../../evidence/sessions/model.ts';
import { totalsOf } from '../../evidence/sessions/totals.ts';
import { sessionsThatWrote } from '../../evidence/sessions/trace.ts';
import { groupBy, mostCommon } from '../../platform/collections.ts';
import { isInside, relativeTo } from '../../platform/paths.ts';
import { truncate } from '../../platform/text.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import type { Audit } from '../model/audit.ts';
import { folderInRepository } from '../model/files.ts';
import type { ContributorFacts } from '../team/contribution/facts.ts';
import { analyseFor, labelOf } from './evidence.ts';

export interface AuthorFacts extends Omit<ContributorFacts, 'commit_count'> {
  commit_count?: number;
  tasks?: string[];
  lines_written?: number;
  cost_usd?: number;
  claims_not_backed?: number;
}

/** Sets `session` on each finding whose line a session wrote. With more than `most` authors, a model is the author. */
export async function traceToSessions(draft: Audit, most: number, context: ToolContext): Promise<AuthorFacts[]> {
  const [request, analysis] = await analyseFor(draft.root, context);
  const folder = folderInRepository(draft.root);
  const places = draft.findings.map(({ file, line }) => ({ file: posix.join(folder, file), line }));
  const writers = await sessionsThatWrote(request, analysis, places);
  for (const [at, finding] of draft.findings.entries()) finding.session = writers[at]?.id;

  const authors = analysis.sessions.filter(({ session }) => session.lines_written);
  const groups = groupBy(authors, ({ session }) =>
    authors.length > most ? (session.models[0] ?? 'unknown model') : labelOf(session),
  );
  const facts = [...groups].map(([agent_label, own]): AuthorFacts => {
    const sessions = own.map(({ session }) => session);
    const totals = totalsOf(sessions);
    const findings = draft.findings.filter((finding) => sessions.some(({ id }) => id === finding.session));
    const files = mostCommon(own.flatMap((each) => each.files.flatMap(({ path, edits }) => edits.map(() => path))));
    return {
      agent_label,
      phase: 'implementation',
      task_ids: [],
      recent_commits: [],
      tasks: sessions.slice(0, 3).map(({ task }) => truncate(task ?? 'unknown', 200)),
      file_count: files.length,
      main_files: files.slice(0, 5).map(([path]) => (isInside(draft.root, path) ? relativeTo(draft.root, path) : path)),
      lines_written: totals.lines_written ?? undefined,
      surviving_lines: totals.lines_surviving ?? 0,
      cost_usd: totals.cost_usd ?? undefined,
      claims_not_backed: sessions.flatMap(({ claims }) => claims.filter(isFlagged)).length,
      finding_ids: findings.map(({ id }) => id),
      ghost_code_introduced: findings.some(({ kind }) => kind === 'ghost_code'),
    };
  });
  return facts.sort((a, b) => b.surviving_lines - a.surviving_lines);
}

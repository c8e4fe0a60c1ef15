import { homedir } from 'node:os';
import { resolve } from 'node:path';
import * as z from 'zod';
import { typedArguments } from '../../client/caller.ts';
import { Refusal } from '../../platform/errors.ts';
import { realPath } from '../../platform/paths.ts';
import { someOf } from '../../platform/text.ts';
import { startWorkflow } from '../../workflow/lifecycle.ts';
import { defineTool, type ToolContext } from '../../workflow/tool.ts';
import { readDismissals } from '../findings/dismissals.ts';
import { dismissalsSlot, earlierSlot } from '../findings/earlier.ts';
import { sourcesOf } from '../findings/for-audit.ts';
import { changedFrom, changedOnBranch } from '../findings/memory/scope.ts';
import { startFrom } from '../findings/memory/start.ts';
import { readingOf } from '../findings/reading/batches.ts';
import { markDismissed } from '../findings/store.ts';
import { AUDIT_FORMAT, type Audit, SKILL, saveAudit } from '../model/audit.ts';
import { requireFolder } from '../model/files.ts';
import { whySkipped } from '../phases/flow/advance.ts';
import { progressPath, syncProgress } from '../phases/flow/progress.ts';
import { describeStatus, statusOutput, stepOf } from '../phases/flow/status.ts';
import { PHASES } from '../phases/index.ts';
import { reconnaissancePhase, typeGivenSlot } from '../phases/reconnaissance.ts';
import { originSlot } from '../report/assemble.ts';
import { lastReport } from '../report/history.ts';
import { summariseTeam } from '../survey/history.ts';
import { surveySlot } from '../survey/kept.ts';
import { runFolderOf } from '../survey/specs.ts';
import { estimateFor, takeSurvey } from '../survey/survey.ts';
import { contributorsSection, readTeam } from '../team/contributors/index.ts';
import { collectTranscripts, transcriptsSlot } from '../transcripts/evidence.ts';
import { parseArguments } from './arguments.ts';
import { pathField, permittedPath } from './target.ts';

/** A path that the user typed may lie anywhere, and no shell has expanded its `~`. */
function typedPath({ cwd }: ToolContext, path: string): string {
  return realPath(resolve(cwd, path.replace(/^@/, '').replace(/^~(?=$|[\\/])/, homedir())));
}

async function addTranscripts(audit: Audit, context: ToolContext): Promise<void> {
  const evidence = audit.mode === 'full' ? await collectTranscripts(audit.root, context) : undefined;
  if (!evidence) audit.notes.push('A mini audit reads no transcripts.');
  else if (evidence.summary.session_count > 0) transcriptsSlot.set(audit, evidence);
  else
    audit.notes.push(
      `No Claude Code transcript of ${audit.root} was found, so --transcripts adds nothing.`,
      ...evidence.notes,
    );
}

export const startAudit = defineTool({
  name: 'startAudit',
  description: 'Starts a code audit: surveys the project, and gives the plan of phases and what to do in the first.',
  input: z.strictObject({
    arguments: z
      .string()
      .default('')
      .describe(
        'As typed: `[path] [--type TYPE] [--session TMUX_SESSION] [--transcripts] [--mini] [--fresh] [--since REF]`.',
      ),
    path: pathField,
  }),
  output: statusOutput.extend({
    root: z.string().describe('The audited folder. Every `file` is relative to it.'),
    mode: z.enum(['full', 'mini']),
    phases: z.array(z.object({ phase: z.number(), name: z.string() })).describe('Those that will run.'),
    progress_file: z.string(),
    carried: z
      .object({ findings: z.int(), files: z.int() })
      .describe('Taken over from the last report: its findings, and the files that need no second read.'),
  }),
  annotations: { readOnlyHint: false },
  masterOnly: true,
  async handler(input, context) {
    const { project, caller, signal } = context;
    const typed = typedArguments(caller, SKILL);
    const { path, type, session, transcripts, mini, fresh = false, since } = parseArguments(typed ?? input.arguments);
    const root = requireFolder(
      typed === undefined ? permittedPath(context, path ?? input.path ?? '.') : typedPath(context, path ?? '.'),
    );
    const runFolder = runFolderOf(root, session !== undefined);
    const branch = since === undefined ? undefined : await changedOnBranch(root, since);
    const dismissals = readDismissals(root);
    const { last, note } = lastReport(root);
    context.progress('Surveying the project');
    const reading = readTeam(root, signal);
    const { survey } = await takeSurvey(root, { runFolder, signal, history: reading.then(summariseTeam) });
    const team = await reading;
    if (survey.estimate.source_files === 0) {
      const skips = survey.skipped.map(({ file, reason }) => `${file} (${reason})`);
      throw new Refusal(
        `${root} holds no source files, so there is nothing to audit.${skips.length > 0 ? ` Skipped: ${someOf(skips)}.` : ''}`,
      );
    }
    // Scores can be compared only under one lens.
    const lens = fresh ? undefined : last?.metadata.project_type;
    const audit: Audit = {
      format: AUDIT_FORMAT,
      id: '',
      root,
      mode: mini ? 'mini' : 'full',
      projectType: type ?? lens ?? survey.project_type,
      tmuxSession: session,
      runFolder,
      startedAt: new Date().toISOString(),
      phase: reconnaissancePhase.number,
      ended: [],
      findings: [],
      sections: { contributors: contributorsSection(team) },
      notes: [
        ...survey.notes,
        ...(note ? [note] : []),
        ...(mini && session ? ['A mini audit collects no process evidence from --session.'] : []),
      ],
      kept: {},
    };
    if (transcripts) await addTranscripts(audit, context);
    const toRead = await startFrom(audit, sourcesOf(audit, signal), { last, fresh, branch });
    dismissalsSlot.set(audit, dismissals);
    markDismissed(audit);
    const chosen = type ? 'the user chose it' : audit.projectType !== survey.project_type && 'the last audit used it';
    surveySlot.set(audit, { ...survey, type_evidence: chosen || survey.type_evidence, estimate: estimateFor(toRead) });
    typeGivenSlot.set(audit, type !== undefined);
    const commit = team.history.head ?? undefined;
    const isEdited = commit !== undefined && (await changedFrom(root, commit)).length > 0;
    originSlot.set(audit, { commit, isEdited, since, orchestrator: team.orchestrator ?? undefined });
    const { warnings } = await startWorkflow(context, {
      skill: SKILL,
      story: `${mini ? 'Mini audit' : 'Audit'} of ${survey.project_name}`,
      target: root,
      autonomous: true,
      step: stepOf(audit, reconnaissancePhase),
      prepare(_folder, { id }) {
        audit.id = id;
        saveAudit(project, audit);
        syncProgress(project, audit);
      },
    });
    return {
      root,
      mode: audit.mode,
      phases: PHASES.filter((phase) => !whySkipped(phase, audit, context)).map(({ number, name }) => ({
        phase: number,
        name,
      })),
      progress_file: progressPath(project, audit),
      carried: {
        findings: fresh ? 0 : (earlierSlot.get(audit)?.ids.length ?? 0),
        files: Object.keys(readingOf(audit).carried ?? {}).length,
      },
      ...describeStatus(audit, context),
      warnings: [...warnings, ...audit.notes],
    };
  },
});

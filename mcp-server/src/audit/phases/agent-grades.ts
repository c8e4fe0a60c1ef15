import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { someOf, truncate } from '../../platform/text.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { checkProse } from '../findings/prose.ts';
import { type Audit, slot } from '../model/audit.ts';
import { netContribution, specAdherence } from '../model/schema/agent-grades.ts';
import { score, strings } from '../model/schema/common.ts';
import { letterFor, withProcessModifier } from '../scoring/letters.ts';
import { contributorFacts } from '../team/contribution/facts.ts';
import { type AuthorFacts, traceToSessions } from '../transcripts/authors.ts';
import { transcriptsSlot } from '../transcripts/evidence.ts';
import { definePhase } from './phase.ts';

type Facts = AuthorFacts[];

/** What the phase reads of each contributor's facts. It shows the rest as they are. */
const listed = z.object({
  agent_label: z.string(),
  task_ids: strings,
  main_files: strings,
  finding_ids: strings,
  recent_commits: z.array(z.object({ hash: z.string(), subject: z.string() })),
});

const factsSlot = slot('contributorFacts', z.array(listed));
const GRADED = 12;
const LEAST_LINES = 20;

const gradeInput = z.strictObject({
  agent_label: z.string().describe('Exactly as listed.'),
  task_description: z.string().trim().min(1).describe('What this contributor was to do, as far as the history shows.'),
  score: score.describe('For the work itself.'),
  feedback: z.string().trim().min(1).describe('What was done well and badly, with finding ids.'),
  spec_adherence: specAdherence.describe('`n/a` where there was no spec.'),
  net_contribution: netContribution.describe('`negative` if the project would be better without it.'),
  process_modifier: z
    .strictObject({ adjustment: z.number().min(-1).max(1), reason: z.string().trim().min(1) })
    .optional()
    .describe('Only on process evidence: 0.5 for handling a bad spec sensibly, -0.5 for papering over a seen error.'),
});

/** In a small team, leaving nothing behind is a result. In a crowd, a few surviving lines say nothing of their author. */
function worthGrading(contributors: Facts): Facts {
  if (contributors.length <= GRADED) return contributors;
  return contributors
    .filter(
      ({ surviving_lines, finding_ids }, rank) =>
        rank === 0 || surviving_lines >= LEAST_LINES || finding_ids.length > 0,
    )
    .slice(0, GRADED);
}

/** With transcripts, the sessions or models that wrote the code stand in for whoever typed the prompts. */
async function authorsOf(draft: Audit, context: ToolContext): Promise<Facts> {
  const sessions = transcriptsSlot.get(draft) ? await traceToSessions(draft, GRADED, context) : [];
  // A Marcus run's agents are graded under the names that its logs and interviews use.
  if (sessions.length > 0 && !draft.tmuxSession) return sessions;
  return (await contributorFacts(draft.root, draft.findings, context)).contributors;
}

function toGrade(audit: Audit): z.infer<typeof listed>[] {
  return factsSlot.get(audit) ?? [];
}

export const agentGradesPhase = definePhase({
  number: 7,
  name: 'Agent Grades',
  inMini: false,
  async begin(draft, context) {
    const contributors = await authorsOf(draft, context);
    const graded = worthGrading(contributors);
    factsSlot.set(draft, graded);
    if (graded.length < contributors.length) {
      draft.notes.push(
        `Of ${contributors.length} contributors, grades go to the ${graded.length} whose surviving work is the largest or has findings.`,
      );
    }
  },
  guidance(audit) {
    const { length } = toGrade(audit);
    if (length === 0) return 'The history shows no contributor, so there is nobody to grade.';
    const seams =
      ' Where their work does not fit together (two versions of one thing, a caller and a callee that disagree), first send that to recordFindings with kind "cross_agent".';
    return `Grade each of \`contributors\` from 1 to 5 on their own work; a finding goes to whoever wrote its line. Following a bad spec is not their fault, though say so if they should have noticed. Poor instructions explain an output, and the output is still graded.${length > 1 ? seams : ''}`;
  },
  facts: (audit) => ({
    contributors: toGrade(audit).map((each) => ({
      ...each,
      task_ids: each.task_ids.slice(0, 5),
      main_files: each.main_files.slice(0, 6),
      finding_ids: each.finding_ids.slice(0, 30),
      recent_commits: each.recent_commits.slice(0, 5).map(({ hash, subject }) => `${hash} ${truncate(subject, 80)}`),
    })),
  }),
  conclusion: z.strictObject({ grades: z.array(gradeInput).default([]).describe('One for each listed contributor.') }),
  async complete(draft, { grades }, context) {
    const wanted = toGrade(draft).map(({ agent_label }) => agent_label);
    const labels = grades.map(({ agent_label }) => agent_label);
    // Asked again, since cross-agent findings are recorded during this phase.
    const contributors = wanted.length > 0 ? await authorsOf(draft, context) : [];
    const known = new Map(contributors.map((each) => [each.agent_label, each]));
    const problems = [
      ...labels.filter((label) => !known.has(label)).map((label) => `${JSON.stringify(label)} is not a contributor.`),
      ...labels.filter((label, index) => labels.indexOf(label) < index).map((label) => `${label} is graded twice.`),
      ...wanted.filter((label) => !labels.includes(label)).map((label) => `${label} has no grade.`),
    ];
    if (problems.length > 0) throw new Refusal(`${problems.join(' ')} Grade: ${someOf(wanted, GRADED) || 'nobody'}.`);
    if (!draft.sections.process_evidence && grades.some(({ process_modifier }) => process_modifier)) {
      throw new Refusal('This audit has no process evidence, so leave out process_modifier.');
    }
    await checkProse(draft, grades, context.signal);
    draft.sections.agent_grades = grades.map(({ process_modifier, ...given }) => {
      const { commit_count, file_count, finding_ids, ghost_code_introduced } = known.get(given.agent_label) ?? {};
      const grade = {
        ...given,
        grade: letterFor(given.score),
        commit_count,
        file_count,
        finding_ids,
        ghost_code_introduced,
        interview_status: 'n/a' as const,
      };
      return process_modifier ? withProcessModifier(grade, process_modifier) : grade;
    });
    for (const { agent_label, finding_ids } of contributors) {
      for (const finding of draft.findings) if (finding_ids.includes(finding.id)) finding.contributor = agent_label;
    }
  },
});

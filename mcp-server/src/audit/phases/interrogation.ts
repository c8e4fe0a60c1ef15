import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { someOf } from '../../platform/text.ts';
import { whyUnavailable } from '../marcus/interview/readiness.ts';
import { recordInterview } from '../marcus/interview/record.ts';
import { attribute, statedCause } from '../marcus/process/root-causes.ts';
import { EvidenceStore } from '../marcus/process/store.ts';
import { slot } from '../model/audit.ts';
import type { AgentGrade } from '../model/schema/agent-grades.ts';
import type { Interview } from '../model/schema/process-evidence.ts';
import { withProcessModifier } from '../scoring/letters.ts';
import { definePhase } from './phase.ts';
import { withoutSession } from './process-evidence.ts';

const reachable = slot(
  'reachable agents',
  z.array(z.object({ pane: z.string(), name: z.string(), agent: z.string() })),
);
const SHOWN = 40;
/** Anything graver says that a clear instruction was ignored, which only the agent can confirm. */
const LOWEST_UNCONFIRMED = -0.5;

const conclusion = z.strictObject({
  answers: z
    .array(
      z.strictObject({
        pane: z.string(),
        question: z.int().min(1).describe('Its number.'),
        contradictsLog: z.boolean(),
        keyRevelation: z.string().optional().describe('What the answer adds to the code and the log.'),
      }),
    )
    .default([])
    .describe('Your reading of the answers.'),
  modifiers: z
    .array(
      z.strictObject({ agent: z.string(), adjustment: z.number().min(-1).max(1), reason: z.string().trim().min(1) }),
    )
    .default([])
    .describe("Changes to agents' grades for how they worked."),
  rootCauses: z.array(statedCause).default([]).describe('Why each of the main problems came about.'),
});

/** The best outcome among an agent's panes. One that could have been asked, and was not, has none. */
function interviewStatus(own: Interview[], couldBeAsked: boolean): AgentGrade['interview_status'] {
  const has = (status: Interview['status']): boolean => own.some((each) => each.status === status);
  if (has('completed')) return 'completed';
  if (has('unresponsive')) return 'unresponsive';
  return couldBeAsked ? 'n/a' : 'unavailable';
}

export const interrogationPhase = definePhase({
  number: 7.5,
  name: 'Agent Interrogation',
  inMini: false,
  reference: () => 'interviews',
  skip: withoutSession,
  async begin(draft, { project }) {
    const ready = [];
    for (const worker of new EvidenceStore(project, draft).require().workers) {
      const reason = await whyUnavailable(draft.tmuxSession ?? '', worker);
      if (reason) recordInterview(draft, worker, [], { status: 'unavailable', reason });
      else ready.push({ pane: worker.paneId, name: worker.name, agent: worker.label });
    }
    reachable.set(draft, ready);
  },
  guidance: (audit) =>
    [
      reachable.get(audit)?.length
        ? 'Call interviewAgent once for each reachable agent whose work leaves a question open: at most five open questions, each tied to its own line, commit or log line.'
        : 'No agent can be interviewed, so judge from the logs and timelines.',
      "Then adjust agents' grades: +0.5 for sensible handling of an unclear or wrong spec, -0.5 for papering over an error that it saw, -1 for ignoring a clear instruction, if its interview confirms that.",
      "If a dimension's score should change, call scoreAudit with the new score and a reason.",
      'Trace each main problem to its root cause, citing ids. Then call completePhase.',
    ].join(' '),
  facts: (audit) => ({
    reachable: reachable.get(audit)?.slice(0, SHOWN) ?? [],
    unavailable: audit.sections.process_evidence?.agent_interviews
      ?.filter(({ status }) => status === 'unavailable')
      .slice(0, SHOWN)
      .map(({ pane_id, agent_label, reason }) => ({ pane: pane_id, agent: agent_label, reason })),
  }),
  conclusion,
  complete(draft, { answers, modifiers, rootCauses }, { project }) {
    const section = draft.sections.process_evidence;
    const interviews = section?.agent_interviews ?? [];
    const grades = draft.sections.agent_grades ?? [];
    const completed = interviews.filter(({ status }) => status === 'completed');
    for (const { pane, question: number, contradictsLog, keyRevelation } of answers) {
      const question = completed.find(({ pane_id }) => pane_id === pane)?.questions?.[number - 1];
      if (!question) throw new Refusal(`No question ${number} was answered in pane ${pane}.`);
      Object.assign(question, { contradicts_log: contradictsLog, key_revelation: keyRevelation });
    }

    const graded = grades.map(({ agent_label }) => agent_label);
    const requireLabel = (agent: string | undefined, labels: string[]): void => {
      if (agent === undefined || labels.includes(agent)) return;
      throw new Refusal(`There is no agent ${JSON.stringify(agent)}. There are: ${someOf(labels, SHOWN) || 'none'}.`);
    };
    for (const [index, { agent, adjustment }] of modifiers.entries()) {
      requireLabel(agent, graded);
      if (modifiers.findIndex((other) => other.agent === agent) < index) {
        throw new Refusal(`${agent} has two modifiers. Give one, with their sum and both reasons.`);
      }
      if (adjustment < LOWEST_UNCONFIRMED && !completed.some(({ agent_label }) => agent_label === agent)) {
        throw new Refusal(`${agent} has confirmed nothing in an interview, so it can lose at most 0.5.`);
      }
    }
    draft.sections.agent_grades &&= grades.map((grade) => {
      const label = grade.agent_label;
      const own = interviews.filter(({ agent_label }) => agent_label === label);
      const couldBeAsked = reachable
        .get(draft)
        ?.some(({ pane, agent }) => agent === label && !own.some(({ pane_id }) => pane_id === pane));
      const modifier = modifiers.find(({ agent }) => agent === label);
      const adjusted = modifier
        ? withProcessModifier(grade, { adjustment: modifier.adjustment, reason: modifier.reason })
        : grade;
      return { ...adjusted, interview_status: interviewStatus(own, couldBeAsked ?? false) };
    });

    const evidence = new EvidenceStore(project, draft).require();
    const everyone = [...new Set([...graded, ...evidence.workers.map(({ label }) => label)])];
    for (const { agent } of rootCauses) requireLabel(agent, everyone);
    if (section) section.root_cause_attributions = rootCauses.map((stated) => attribute(draft, evidence, stated));
  },
});

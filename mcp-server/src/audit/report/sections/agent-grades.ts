import type { Blocks } from '../../../view/blocks.ts';
import { prose } from '../../../view/inline.ts';
import type { AgentGrade } from '../../model/schema/agent-grades.ts';
import { gradeBadge } from './scores.ts';
import { findingLinks, type Section } from './section.ts';

function describe(agent: AgentGrade): Blocks {
  const { spec_adherence, net_contribution, process_modifier: modifier, interview_status: interview } = agent;
  const facts = [
    spec_adherence && `spec adherence: ${spec_adherence}`,
    net_contribution && `net contribution: ${net_contribution}`,
    agent.ghost_code_introduced && 'introduced ghost code',
    interview && interview !== 'n/a' && `interview: ${interview}`,
  ].filter(Boolean);
  const adjustment = modifier?.adjustment ?? 0;
  return [
    {
      paragraph: [
        { strong: agent.agent_label },
        ' ',
        gradeBadge(agent),
        ` ${agent.score} of 5`,
        facts.map((fact) => ` · ${fact}`),
        agent.finding_ids?.[0] !== undefined && [' · findings: ', findingLinks(agent.finding_ids)],
      ],
    },
    { paragraph: [{ strong: 'Task:' }, ` ${agent.task_description}`] },
    { paragraph: prose(agent.feedback) },
    modifier && {
      paragraph: [{ strong: `Process ${adjustment > 0 ? '+' : ''}${adjustment}:` }, ` ${modifier.reason ?? ''}`],
    },
  ];
}

export const agentGradesSection: Section = {
  title: 'Agent/Developer Grades',
  blocks: ({ agent_grades = [], contributors, process_evidence: evidence }) => [
    ...(evidence?.transcripts && !evidence.tmux_session && evidence.transcripts.lines_written
      ? [
          {
            paragraph:
              'Grades go to the sessions, or the models, that wrote the code. Work that no transcript shows is not graded.',
          },
        ]
      : [
          {
            paragraph: `Contributors are inferred from the history, with ${contributors.inference_confidence} confidence:`,
          },
          { list: contributors.inference_evidence },
        ]),
    ...agent_grades.map((agent) => ({ card: describe(agent) })),
  ],
};

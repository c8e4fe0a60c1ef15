import { plural, words } from '../../../platform/text.ts';
import type { Blocks } from '../../../view/blocks.ts';
import type { Inline, Tone } from '../../../view/inline.ts';
import type { Level } from '../../model/schema/common.ts';
import type {
  Attribution,
  Discrepancy,
  Interview,
  ProcessEvidenceSection,
  ProcessFinding,
} from '../../model/schema/process-evidence.ts';
import type { Section } from './section.ts';
import { transcriptBlocks } from './transcripts.ts';

const TABLED_SIGNALS = 40;
const LEVEL_TONES: Record<Level, Tone> = { error: 'bad', warning: 'warn', info: 'muted' };
const RATING_TONES = { clear: 'good', ambiguous: 'warn', missing: 'bad', contradictory: 'bad' } as const;

const levelBadge = (level: Level | undefined): Inline => level && { badge: level, tone: LEVEL_TONES[level] };
const labelled = (label: string, value: Inline): Inline[] => (value ? [[{ strong: `${label}:` }, ' ', value]] : []);
const titled = (heading: string, items: unknown[], blocks: Blocks): Blocks =>
  items.length > 0 ? [{ heading }, ...blocks] : [];

function sourceLines({ tmux_session, evidence_sources: sources = {} }: ProcessEvidenceSection): Inline[] {
  const { tmux_logs: logs, marcus_api: api, marcus_databases: databases } = sources;
  const state = (source: typeof logs, gave: string): Inline =>
    source && [
      source.available ? `${gave}.` : 'unavailable.',
      source.unavailable_reason && ` ${source.unavailable_reason}`,
    ];
  const timelines = (count = 0): string => plural(count, 'task timeline');
  const panes = `${plural(logs?.panes_captured ?? 0, 'pane')} captured, ${logs?.panes_skipped ?? 0} skipped`;
  return [
    ...labelled(`tmux session ${tmux_session}`, state(logs, panes)),
    ...labelled(
      'Timeline API',
      state(api, `${timelines(api?.tasks_retrieved)}, ${plural(api?.timeline_events_total ?? 0, 'event')}`),
    ),
    ...labelled(
      "Marcus's databases",
      state(databases, databases?.tasks_retrieved ? timelines(databases.tasks_retrieved) : 'read'),
    ),
  ];
}

function logPlace(pane: string | undefined, line: number | undefined): string {
  return [pane && `pane ${pane}`, line && `line ${line}`].filter(Boolean).join(', ');
}

function signalRow(signal: ProcessFinding): Inline[] {
  const { id, severity, signal_type, agent_label, description, occurrences = 1, commit } = signal;
  const where = commit ? { code: commit } : logPlace(signal.pane_id, signal.approx_log_line);
  return [
    id,
    levelBadge(severity),
    words(signal_type),
    agent_label,
    where,
    [description, occurrences > 1 && ` (${occurrences} times)`],
  ];
}

function discrepancyCard(found: Discrepancy): Blocks[number] {
  const where = logPlace(found.pane_id, found.log_line);
  return {
    card: [
      { paragraph: [levelBadge(found.severity), ' ', { strong: [found.id, found.finding].filter(Boolean).join(' ') }] },
      {
        list: [
          ...(found.task_id
            ? labelled('Task', [{ code: found.task_id }, found.agent_label && ` by ${found.agent_label}`])
            : labelled('By', found.agent_label)),
          ...labelled('Reported', found.api_says),
          ...labelled(where ? `Log (${where})` : 'In fact', found.log_shows),
        ],
      },
    ],
  };
}

function interviewCard({ agent_label, pane_id, status, reason, questions = [], response }: Interview): Blocks[number] {
  const tone = status === 'completed' ? 'good' : 'warn';
  const exchanges = questions.flatMap(
    (asked, index): Blocks => [
      {
        paragraph: [{ strong: `Q${index + 1}.` }, asked.about && ` About ${asked.about}:`, ` ${asked.question ?? ''}`],
      },
      Boolean(asked.response) && { source: asked.response ?? '' },
      Boolean(asked.contradicts_log || asked.key_revelation) && {
        paragraph: [
          asked.contradicts_log && [{ badge: 'contradicts the log', tone: 'bad' }, ' '],
          ...labelled('What it adds', asked.key_revelation),
        ],
      },
    ],
  );
  const unsplit = response !== undefined && !questions.some((asked) => asked.response);
  return {
    card: [
      {
        paragraph: [
          { strong: agent_label },
          pane_id && ` (pane ${pane_id})`,
          ': ',
          { badge: status, tone },
          reason && `. ${reason}`,
        ],
      },
      ...exchanges,
      unsplit && { source: response },
    ],
  };
}

function causeCard(cause: Attribution): Blocks[number] {
  return {
    card: [
      { paragraph: { strong: cause.problem } },
      {
        list: [
          ...labelled('Root cause', [words(cause.root_cause), cause.can_recur && ', which can recur']),
          ...labelled('Blame', [cause.blame, cause.agent_label && ` (${cause.agent_label})`]),
          ...labelled('In the code', cause.code_evidence),
          ...labelled('In the process', cause.process_evidence),
        ],
      },
    ],
  };
}

export const processEvidenceSection: Section = {
  title: 'Process Evidence',
  blocks({ process_evidence: section }): Blocks {
    if (!section) return [];
    const { panes_captured: panes, process_findings: signals, root_cause_attributions: causes } = section;
    const {
      api_log_discrepancies: discrepancies = [],
      agent_interviews: interviews = [],
      notes = [],
      dismissed = [],
    } = section;
    const sources = sourceLines(section);
    const unavailable = interviews.filter(({ status }) => status === 'unavailable');
    return [
      sources.length > 0 && { list: sources },
      ...(section.transcripts ? transcriptBlocks(section.transcripts) : []),
      ...notes.map((note) => ({ paragraph: [{ strong: 'Note:' }, ` ${note}`] })),
      panes.length > 0 && {
        table: ['Pane', 'Agent', 'Role', 'Log'],
        rows: panes.map(({ pane_id, title, agent_label, role, captured, log_lines, skip_reason }) => [
          pane_id,
          title ?? agent_label,
          role,
          captured
            ? log_lines === undefined
              ? 'captured'
              : plural(log_lines, 'line')
            : ['skipped', skip_reason && `: ${skip_reason}`],
        ]),
      },
      { heading: 'Instruction quality' },
      {
        table: ['Aspect', 'Rating', 'Evidence'],
        rows: Object.entries(section.instruction_quality).map(([aspect, { rating, evidence }]) => [
          words(aspect),
          { badge: rating, tone: RATING_TONES[rating] },
          evidence,
        ]),
      },
      ...titled('Signals', signals, [
        {
          table: ['Id', 'Severity', 'Kind', 'Agent', 'Where', 'What'],
          rows: signals.slice(0, TABLED_SIGNALS).map(signalRow),
        },
        signals.length > TABLED_SIGNALS && { paragraph: `${signals.length - TABLED_SIGNALS} more are in the JSON.` },
      ]),
      ...titled('What was reported, against what happened', discrepancies, discrepancies.map(discrepancyCard)),
      ...titled('Set aside by the auditor', dismissed, [
        { list: dismissed.map(({ id, description, reason }) => [{ strong: id }, ` "${description}": ${reason}`]) },
      ]),
      ...titled('Interviews', interviews, [
        ...interviews.filter((each) => !unavailable.includes(each)).map(interviewCard),
        unavailable.length > 0 && {
          list: unavailable.map(({ agent_label, pane_id, reason }) => [
            agent_label,
            pane_id && ` (pane ${pane_id})`,
            ' was unavailable.',
            reason && ` ${reason}`,
          ]),
        },
      ]),
      ...titled('Root causes', causes, causes.map(causeCard)),
    ];
  },
};

import { words } from '../../../platform/text.ts';
import type { Blocks } from '../../../view/blocks.ts';
import type { Inline, Tone } from '../../../view/inline.ts';
import type { AuthorshipSection } from '../../model/schema/authorship.ts';
import { place, type Section } from './section.ts';

const VERDICTS: Record<AuthorshipSection['verdict'], { badge: string; tone: Tone }> = {
  distinctly_multi_author: { badge: 'Distinctly Multi-Author', tone: 'muted' },
  mildly_varied: { badge: 'Mildly Varied', tone: 'good' },
  suspiciously_uniform: { badge: 'Suspiciously Uniform', tone: 'warn' },
  jarringly_inconsistent: { badge: 'Jarringly Inconsistent', tone: 'bad' },
};

function signalRow(signal: AuthorshipSection['signals'][number]): Inline[] {
  const name = words(signal.signal_name);
  if (signal.compared === false) return [name, { badge: 'too few samples', tone: 'muted' }, '', ''];
  const labels = signal.furthest_apart ?? Object.keys(signal.details).sort().slice(0, 3);
  return [
    name,
    signal.divergent ? { badge: 'diverges', tone: 'warn' } : 'alike',
    signal.gap_points === undefined ? '' : `${signal.gap_points} points, in ${signal.compared_in}`,
    labels.map((label, index) => [index > 0 && '; ', { strong: label }, `: ${signal.details[label] ?? ''}`]),
  ];
}

function assessed({ verdict, divergent_signal_count, assessment, signals, examples = [] }: AuthorshipSection): Blocks {
  const cite = (file?: string, line?: number): Inline => file !== undefined && [' ', place({ file, line })];
  return [
    { paragraph: [VERDICTS[verdict], ` (${divergent_signal_count} of 10 signals diverge)`] },
    { paragraph: assessment },
    signals.length > 0 && { table: ['Signal', 'Result', 'Widest gap', 'Profiles'], rows: signals.map(signalRow) },
    examples.length > 0 && { heading: 'Where to see it' },
    examples.length > 0 && {
      list: examples.map((one) => [
        one.description,
        cite(one.file_a, one.line_a),
        one.file_b && ' against',
        cite(one.file_b, one.line_b),
      ]),
    },
  ];
}

export const authorshipSection: Section = {
  title: 'Authorship Cohesiveness',
  blocks({ authorship_cohesiveness: section }) {
    if (!section) return [];
    const body = section.assessed === false ? [] : assessed(section);
    return [...body, ...(section.warnings ?? []).map((text) => ({ paragraph: [{ strong: 'Warning:' }, ` ${text}`] }))];
  },
};

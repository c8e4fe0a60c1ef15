// The report as one page: the curve, every iteration with its figures, and the diffs.
import { Refusal } from '../platform/errors.ts';
import { stoaCommand } from '../platform/plugin-root.ts';
import type { Project } from '../platform/project.ts';
import { maskSecrets } from '../platform/secrets.ts';
import { someOf, truncate } from '../platform/text.ts';
import type { Blocks, Row } from '../view/blocks.ts';
import { duration } from '../view/format.ts';
import { prose, type Tone } from '../view/inline.ts';
import { anchorOf } from './chart.ts';
import { diffOf } from './diff.ts';
import type { Iteration, Loop } from './loop.ts';
import { decisionOf, valuesOf } from './memory.ts';
import { describeFigures, formatPercent, formatValue, medianOf } from './objective/standing.ts';
import { describeCost, reportBlocks } from './report.ts';
import { countMet } from './rules.ts';

// A night of attempts must still give a page that opens.
const DIFF_LENGTH = { kept: 200_000, other: 20_000 };
const TONES: Record<string, Tone> = { kept: 'good', discarded: 'muted', failed: 'bad', 'kept, a setback': 'warn' };

async function diffBlocks(project: Project, loop: Loop, number: number): Promise<Blocks> {
  try {
    const diff = await diffOf(project, loop, number);
    const room = DIFF_LENGTH[decisionOf(loop, number).startsWith('kept') ? 'kept' : 'other'];
    const rest = `The diff is cut here. \`${stoaCommand(`refine diff ${number}`)}\` shows all of it.`;
    return [{ diff: maskSecrets(diff.slice(0, room)) }, diff.length > room && { paragraph: prose(rest) }];
  } catch (error) {
    if (error instanceof Refusal) return [{ paragraph: error.message }];
    throw error;
  }
}

function details(loop: Loop, { action, attempt, outcomes, filesChanged }: Iteration): Blocks {
  const runs = (values: number[]): string => values.map((value) => formatValue(loop, value)).join(', ');
  return [
    {
      facts: [
        ['Change', action],
        attempt?.reason ? ['Why not kept', attempt.reason] : undefined,
        attempt?.gain !== undefined && ['Value', describeFigures(loop, attempt)],
        attempt && attempt.reference.length > 1 && ['Its runs', runs(attempt.candidate)],
        attempt && attempt.reference.length > 1 && ["The best tree's runs", runs(attempt.reference)],
        outcomes.length > 0 && [
          'Criteria',
          outcomes.map(({ id, met, evidence }) => `${id} ${met ? 'met' : 'not met'} (${evidence})`).join('; '),
        ],
        filesChanged.length > 0 && ['Files', someOf(filesChanged, 50)],
      ],
    },
    attempt?.output ? { source: attempt.output } : undefined,
  ];
}

async function rowOf(project: Project, loop: Loop, iteration: Iteration, number: number): Promise<Row> {
  const { action, attempt, outcomes, cost } = iteration;
  const decision = decisionOf(loop, number);
  const figures = attempt
    ? [
        attempt.candidate.length > 0 && formatValue(loop, medianOf(attempt.candidate)),
        attempt.gain === undefined ? '' : formatPercent(attempt.gain),
      ]
    : [`${countMet(outcomes)} of ${outcomes.length}`, valuesOf(loop, iteration)];
  return {
    id: anchorOf(number),
    cells: [
      number,
      truncate(action, 110),
      { badge: decision, tone: TONES[decision] ?? 'good' },
      ...figures,
      cost && duration(cost.seconds),
      cost && describeCost(cost),
    ],
    details: [...details(loop, iteration), ...(await diffBlocks(project, loop, number))],
  };
}

export async function pageBlocks(project: Project, loop: Loop): Promise<Blocks> {
  const rows: Row[] = [];
  for (const [number, iteration] of loop.iterations.entries()) rows.push(await rowOf(project, loop, iteration, number));
  const figures = loop.objective ? ['Value', 'Gain'] : ['Met', 'Values'];
  const table = { table: ['No.', 'Change', 'Decision', ...figures, 'Time', 'Cost'], rows };
  return reportBlocks(loop, 'whole', [{ section: 'Iteration log', blocks: [table] }]);
}

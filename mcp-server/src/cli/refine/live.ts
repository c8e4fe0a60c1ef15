// What a running loop shows on standard error: a line for each iteration and, on a terminal, the curve below them.
import { oneLine, printable, truncate } from '../../platform/text.ts';
import type { LoopAnswer } from '../../refine/answer.ts';
import { progressChart } from '../../refine/chart.ts';
import type { Loop } from '../../refine/loop.ts';
import { describeFigures } from '../../refine/objective/standing.ts';
import { render } from '../../view/render.ts';
import { note, paint, usesColour } from '../output.ts';
import { clearProgress } from '../progress.ts';

const COLOURS = { kept: 'green', discarded: 'yellow', failed: 'red' } as const;
const TURNS = { review: ', to the reviewer', 'shift-strategy': ', shifting strategy', continue: '', stop: '' };

function criteriaLine({ iteration, criteria, criteriaMet, criteriaTotal, directive }: LoopAnswer): string {
  const marks = criteria.map(({ id, met }) => (met ? paint('green', `✓ ${id}`) : paint('red', `✗ ${id}`))).join(' ');
  return `${iteration === 0 ? 'Draft' : `Iteration ${iteration}`}: ${criteriaMet} of ${criteriaTotal} met${TURNS[directive]}  ${marks}`;
}

function attemptLines(loop: Loop, from: number): string[] {
  return loop.iterations.slice(from).flatMap(({ attempt, action }, at) => {
    if (!attempt) return [];
    const heading = `Attempt ${from + at}: ${paint(COLOURS[attempt.decision], attempt.decision)}, ${describeFigures(loop, attempt)}`;
    const below = [truncate(oneLine(action), 200), attempt.reason ?? []].flat();
    return [heading, ...below.map((line) => `  ${printable(line)}`)];
  });
}

export class LiveView {
  private chart = '';
  private shownIterations: number;

  constructor(private readonly readLoop: () => Loop) {
    this.shownIterations = readLoop().iterations.length;
  }

  /** Takes the curve off the screen. */
  clear(): void {
    clearProgress();
    if (this.chart) process.stderr.write(`\x1b[${this.chart.split('\n').length}A\r\x1b[J`);
    this.chart = '';
  }

  say(...lines: string[]): void {
    this.clear();
    for (const line of lines) note(line);
    const { isTTY, columns, rows } = process.stderr;
    const block = isTTY && progressChart(this.readLoop());
    const chart = block ? render([block], 'terminal', { width: (columns || 80) - 1, colour: usesColour() }) : '';
    // What has scrolled out of view could not be taken back.
    this.chart = chart && chart.split('\n').length + 3 < (rows || 24) ? `\n${chart}` : '';
    if (this.chart) note(this.chart);
  }

  showAnswer(answer: LoopAnswer): void {
    const loop = this.readLoop();
    const doubts = answer.doubts.map(({ criterion, detail }) => printable(`Doubt about ${criterion}: ${detail}`));
    const lines = loop.objective ? attemptLines(loop, this.shownIterations) : [criteriaLine(answer), ...doubts];
    this.shownIterations = loop.iterations.length;
    this.say(...lines, ...answer.warnings.map(printable));
  }
}

import { existsSync } from 'node:fs';
import { movePath, readText, writeAtomic } from '../platform/files.ts';
import type { Project } from '../platform/project.ts';
import { timestamp } from '../platform/text.ts';
import { formatTsv } from '../platform/tsv.ts';
import { sessionFilePath } from '../workflow/state-file.ts';
import type { Loop } from './loop.ts';
import { describeFigures } from './objective/standing.ts';
import { countMet } from './rules.ts';

const COLUMNS = [
  'iteration',
  'criteria_met',
  'criteria_total',
  'gap_description',
  'action_taken',
  'timestamp',
] as const;

function moveAside(project: Project, path: string): void {
  const stamp = timestamp().replace(/[-:]/g, '');
  for (let attempt = 1; ; attempt++) {
    const aside = sessionFilePath(project, `.refine-log.${stamp}${attempt > 1 ? `-${attempt}` : ''}.tsv`);
    if (!existsSync(aside)) {
      movePath(path, aside);
      return;
    }
  }
}

/** Writes the whole log beside the loop's state file. Whatever else stands there is moved aside, not lost. */
export function writeLog(project: Project, loop: Loop, stateFile: string): void {
  const text = formatTsv(
    COLUMNS,
    loop.iterations.map(({ outcomes, gap, action, at, attempt }, iteration) => ({
      iteration,
      criteria_met: countMet(outcomes),
      criteria_total: outcomes.length,
      gap_description:
        loop.criteria.find(({ id }) => id === gap)?.text ??
        (attempt ? `${attempt.decision}: ${describeFigures(loop, attempt)}` : 'Initial execution'),
      action_taken: iteration === 0 && !attempt ? 'Produced first draft' : action,
      timestamp: at,
    })),
  );
  const path = sessionFilePath(project, stateFile.replace(/^\.failure-state(.*)\.md$/, '.refine-log$1.tsv'));
  const present = readText(path);
  if (present !== null && !text.startsWith(present.trimEnd())) moveAside(project, path);
  writeAtomic(path, text);
}

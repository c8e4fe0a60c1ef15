// A project may keep pages of its own in docs/learn. They are told from stoa's by name.
import type { StoredRun } from '../../model/run.ts';

const RECORD =
  /^(\.|subsets\/[^/]+\/subset_decision\.md$|(learn_checklist|route_decision|target_contract|validation_policy|todos_\d+)\.md$)|_learn\.md$/;

/** Whether a Markdown file is a run's record or a note. Translations and ports are known by their output roots. */
export function isRunPage(path: string, runs: StoredRun[]): boolean {
  return runs.some(({ base, root, config }) => {
    if (
      path.startsWith(`${root}/`) &&
      (root !== base || (config.mode === 'understand' && path.startsWith(`${root}/files/`)))
    )
      return true;
    return path.startsWith(`${base}/`) && RECORD.test(path.slice(base.length + 1));
  });
}

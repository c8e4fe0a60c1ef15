// The final work with the check's files as they were.

import { classifyPath } from '../../../code/index.ts';
import type { FileChanges } from '../../../evidence/trees/trees.ts';
import { withDeadline } from '../../../platform/deadline.ts';
import { withOriginalTests } from '../syntax/inline-tests.ts';
import type { Check } from './check.ts';
import { withOriginalKeys } from './manifests.ts';
import type { EditedFile, Snapshot } from './snapshot.ts';
import { suppressionRemover } from './suppressions.ts';

export interface Originals {
  /** What a trial of the final work must change. Empty if the loop left the check alone. */
  changes: FileChanges;
  /** The files among those from which only suppressions were taken. */
  suppressed: string[];
}

/** A stub beside a Python module takes its place for the type checker. */
const isNewStub = ({ path, before }: EditedFile, start: Snapshot): boolean =>
  before === undefined && path.endsWith('.pyi') && start.paths.has(path.slice(0, -1));

/** `keeps` names the edits to tests and data that may stay. By default none does, and no new test either. */
export async function originalsOf(
  check: Check,
  start: Snapshot,
  edited: EditedFile[],
  keeps: (file: EditedFile) => boolean = () => false,
): Promise<Originals> {
  const originals: Originals = { changes: {}, suppressed: [] };
  const withoutSuppressions = suppressionRemover(edited);
  for (const file of edited) {
    const { path, before, after } = file;
    const kind = check.kindOf(path);
    const keys = check.keysOf(path);
    const stays = (kind === 'test' || kind === 'data' || !kind) && after !== undefined && keeps(file);
    // A script that did not exist is what the loop was asked to write.
    if (kind ? !stays && !(kind === 'script' && before === undefined) : check.has('types') && isNewStub(file, start)) {
      originals.changes[path] = { tree: start.tree };
    } else if (keys.length > 0) {
      const text = withOriginalKeys(path, keys, before, after ?? '');
      if (text !== (after ?? '')) originals.changes[path] = text;
    } else if (after !== undefined && !check.mayEdit(path) && !classifyPath(path).binary) {
      const tested = check.has('tests') && !stays && before ? await withOriginalTests(path, before, after) : after;
      const cleaned =
        classifyPath(path).isCode || check.has('lint')
          ? withDeadline(`Reading ${path}`, () => withoutSuppressions(file, tested))
          : tested;
      if (cleaned !== after) originals.changes[path] = cleaned;
      if (cleaned !== after && tested === after) originals.suppressed.push(path);
    }
  }
  return originals;
}

/** Whether an edit only adds lines, apart from its imports. */
export function onlyAdds({ before = '', after = '' }: EditedFile): boolean {
  const lines = after.split('\n').map((line) => line.trim());
  let next = 0;
  return before
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !/^(import|from|use)\b|\brequire\(/.test(line))
    .every((line) => {
      next = lines.indexOf(line, next) + 1;
      return next > 0;
    });
}

import { writeAtomic } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { plural, someOf } from '../../../platform/text.ts';
import type { Entry, Run } from '../../model/run.ts';
import { readIfFile } from '../../queue/store/hashes.ts';
import { keepCopy } from '../../queue/store/retired.ts';

/**
 * Runs `work`, and puts back each source that changed meanwhile. The other version is kept, since a person may have
 * saved it. `damage` says so, in words that follow a command's name.
 */
export async function guardSources<Value>(
  run: Run,
  sources: readonly Entry[],
  work: () => Promise<Value>,
): Promise<{ value: Value; damage?: string }> {
  const placeOf = (path: string): string => resolveInside(run.project.root, path);
  const contents = new Map(sources.map(({ path }) => [path, readIfFile(placeOf(path))]));
  const changed: string[] = [];
  const value = await work().finally(() => {
    for (const [path, content] of contents) {
      if (!content || readIfFile(placeOf(path))?.equals(content)) continue;
      keepCopy(run, path);
      writeAtomic(placeOf(path), content);
      changed.push(path);
    }
  });
  if (changed.length === 0) return { value };
  const damage = `ran while ${plural(changed.length, 'source')} changed (${someOf(changed)}). The earlier content is back, and the other is in ${run.root}/.retired. A contract's command must leave the sources alone.`;
  return { value, damage };
}

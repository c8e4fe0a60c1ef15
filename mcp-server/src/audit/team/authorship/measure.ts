import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { isAnalysed, readSource, Unparsable } from '../../../code/index.ts';
import { DiskCache } from '../../../platform/cache.ts';
import type { AuthorshipSection } from '../../model/schema/authorship.ts';
import { type AttributedFile, attributeFiles, readSources, type Work } from '../blame/attribution.ts';
import { toLines } from '../blame/runs.ts';
import { isContributor } from '../contributors/infer.ts';
import type { Observation } from './compare.ts';
import { type FileStyle, sampleStyle } from './sample.ts';
import { authorshipSection } from './section.ts';

/** Each choice of style in the product and its tests, under the name of whoever wrote that line. */
async function observe(
  root: string,
  files: AttributedFile[],
  { signal, progress }: Work,
  warnings: string[],
): Promise<Observation[]> {
  const code = files.filter(({ file, category }) => isAnalysed(file.path) && ['product', 'test'].includes(category));
  const cache = new DiskCache<FileStyle | null>(root, 'style');
  const observations: Observation[] = [];
  for (const [index, { file, category, owners }] of code.entries()) {
    const key = `${file.hash} ${file.path}`;
    let style = cache.get(key);
    if (style === undefined) {
      progress('Measuring style', index, code.length);
      await yieldToOthers(undefined, { signal });
      try {
        style = await sampleStyle(file.path, readSource(root, file.path) ?? '');
      } catch (error) {
        if (!(error instanceof Unparsable)) throw error;
        warnings.push(`${error.message} Its style was not measured.`);
        continue;
      }
      cache.set(key, style);
    }
    const field = `${style?.language}${category === 'test' ? ' tests' : ''}`;
    const writers = toLines(owners);
    for (const [habit, choice, line] of style?.samples ?? []) {
      const writer = writers[line - 1];
      if (isContributor(writer))
        observations.push({ label: writer.label, field, habit, choice, file: file.path, line });
    }
  }
  cache.save();
  return observations;
}

export async function measureAuthorship(root: string, work: Work): Promise<AuthorshipSection> {
  const sources = await readSources(root, work);
  const several = sources.team.contributors.length > 1;
  const warnings = [...sources.warnings];
  const observations = several ? await observe(root, await attributeFiles(sources, work), work, warnings) : [];
  return authorshipSection(observations, warnings);
}

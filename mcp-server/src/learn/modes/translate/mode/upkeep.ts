// What follows when a source is renamed or deleted or the glossary changes, and what is left with no source.

import { existsSync } from 'node:fs';
import { isMarkdown } from '../../../../code/markdown/address.ts';
import { MarkdownError } from '../../../../code/markdown/parse.ts';
import { movePath } from '../../../../platform/files.ts';
import { relativeTo } from '../../../../platform/paths.ts';
import { toLf } from '../../../../platform/text.ts';
import type { RunView } from '../../../model/mode.ts';
import { showPath } from '../../../model/paths.ts';
import type { Entry, Problem, Run } from '../../../model/run.ts';
import { retire } from '../../../queue/store/retired.ts';
import { openWork } from '../../../queue/work/item.ts';
import type { Glossary } from '../check/glossary.ts';
import { tryReadPage } from '../markdown/read-page.ts';
import { filesUnder } from '../mirror.ts';
import { tryReadFile } from '../page-tree.ts';
import { carryLinks } from '../rebase.ts';
import { Job } from './job.ts';
import { absolute, fileLinks, glossaryOf, hostSiteOf, ledgerOf, optionsOf, sectionsOf } from './places.ts';

function listFiles(run: Run, folder: string, wanted: (name: string) => boolean): string[] {
  const path = absolute(run, folder);
  return existsSync(path) ? filesUnder(path, wanted).map((file) => relativeTo(run.project.root, file)) : [];
}

export function carry(artifact: string, from: Entry, to: Entry, run: Run): string {
  for (const placeOf of [ledgerOf, sectionsOf]) {
    const [was, is] = [absolute(run, placeOf(run, from)), absolute(run, placeOf(run, to))];
    if (existsSync(was)) movePath(was, is);
  }
  const source = tryReadFile(absolute(run, to.path));
  if (source instanceof MarkdownError) return artifact;
  const target = tryReadPage(toLf(artifact), [source.dialect]);
  if (target instanceof MarkdownError) return artifact;
  const placesOf = ({ path, targets: [first = ''] }: Entry): { sourcePath: string; targetPath: string } => ({
    sourcePath: absolute(run, path),
    targetPath: absolute(run, first),
  });
  const text = carryLinks(source, target, placesOf(from), placesOf(to));
  return text === target.text ? artifact : text;
}

/** Pages known to keep a glossary, so that a long-lived process parses each once and not in every round. */
const inKeeping = new WeakMap<Glossary, Set<string>>();

/** Docusaurus drops a source from a language's site once it is translated, so a link that still leads to it breaks. */
function linksToSources({ run, manifest }: RunView, { targets: [target = ''] }: Entry): Problem[] {
  if (hostSiteOf(run)?.generator !== 'Docusaurus') return [];
  return fileLinks(run, target)
    .filter((path) => manifest.byPath(path))
    .map((path) => ({
      kind: 'link',
      path: target,
      message: `It links to ${showPath(path)}, which is now translated too. Submit it again as it is, and stoa mends the link.`,
    }));
}

/** What has gone wrong with an accepted page, though neither it nor its source changed. */
export function checkAccepted(view: RunView, entry: Entry): Problem[] {
  return [...checkGlossary(view, entry), ...linksToSources(view, entry)];
}

function checkGlossary(view: RunView, entry: Entry): Problem[] {
  const glossary = glossaryOf(view.run);
  const known = inKeeping.get(glossary) ?? new Set();
  const key = entry.hash + entry.artifactHash;
  if (glossary.isEmpty || known.has(key)) return [];
  const work = openWork(view, entry);
  const problems = work ? new Job(work).glossaryProblems() : [];
  if (problems.length === 0) inKeeping.set(glossary, known.add(key));
  return problems;
}

export function retireRecords({ run, manifest }: RunView): void {
  const live = new Set(manifest.entries.flatMap((entry) => [ledgerOf(run, entry), sectionsOf(run, entry)]));
  for (const folder of ['changes', 'sections']) {
    const files = listFiles(run, `${run.root}/translation/${folder}`, (name) => name.endsWith('.tsv'));
    for (const file of files) if (!live.has(file.normalize()) && !live.has(file)) retire(run, file);
  }
}

/** An output root elsewhere in the project is part of a site, which may have pages of its own. */
export function findStrays({ run, manifest }: RunView): Problem[] {
  const { outputRoot } = optionsOf(run);
  if (!outputRoot?.startsWith(`${run.base}/`)) return [];
  const targets = new Set(manifest.entries.flatMap((entry) => entry.targets.map((target) => target.normalize())));
  // The understand mode keeps the notes on a folder that is named like the language here too.
  return listFiles(run, outputRoot, (name) => isMarkdown(name) && name !== 'current_folder_learn.md')
    .filter((path) => !targets.has(path.normalize()))
    .map((path) => ({
      kind: 'stray_artifact',
      path,
      message: `${showPath(path)} translates nothing in scope. Delete it, or add its source to the scope.`,
    }));
}

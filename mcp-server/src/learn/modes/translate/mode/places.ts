// Where a translation run keeps things, and how its pages stand to one another.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { relativeTo, resolveInside } from '../../../../platform/paths.ts';
import { checked } from '../../../../platform/schema.ts';
import type { RunView } from '../../../model/mode.ts';
import type { Entry, Run, StoredRun } from '../../../model/run.ts';
import { Glossary } from '../check/glossary.ts';
import { optionsSchema, type TranslateOptions } from '../contract.ts';
import { PageTree } from '../page-tree.ts';
import { legacyEncodingOf, readTable, type SavedTable } from '../saved-table.ts';

/** The frozen options, which a person may have edited. */
export function optionsOf({ config, root }: StoredRun): TranslateOptions {
  return checked(optionsSchema, config.options, `The options in ${root}/learn_run.json`);
}

export function targetOf(path: string, run: Run): string {
  const { outputRoot, sourceRoot } = optionsOf(run);
  return `${outputRoot}/${sourceRoot ? path.slice(sourceRoot.length + 1) : path}`;
}

export function absolute({ project }: Run, path: string): string {
  return resolveInside(project.root, path);
}

/** One ledger for each source, so that workers and shards never write the same file. */
export function ledgerOf({ root }: Run, { path }: Pick<Entry, 'path'>): string {
  return `${root}/translation/changes/${path}.tsv`;
}

/** What each section was when its translation was accepted. Committed, so that another clone can tell what changed. */
export function sectionsOf({ root }: Run, { path }: Pick<Entry, 'path'>): string {
  return `${root}/translation/sections/${path}.tsv`;
}

/** A glossary or a ledger of the run; empty if it is absent. */
export function tableOf(run: Run, path: string): SavedTable {
  return readTable(absolute(run, path), () => legacyEncodingOf(run.config.targetLanguage, [])) ?? { text: '' };
}

let lastGlossary: { text: string; glossary: Glossary } | undefined;

export function glossaryOf(run: Run): Glossary {
  const path = optionsOf(run).glossary;
  const { text, readAs } = tableOf(run, path);
  if (lastGlossary?.text !== text) lastGlossary = { text, glossary: new Glossary(text, path, readAs) };
  return lastGlossary.glossary;
}

export function treeOf({ run, manifest }: RunView): PageTree {
  const { root } = run.project;
  const { sourceRoot } = optionsOf(run);
  const entryAt = (path: string): Entry | undefined => manifest.byPath(relativeTo(root, path));
  return new PageTree({
    root: join(root, sourceRoot),
    bounds: [root],
    isSource: (path) => entryAt(path) !== undefined && existsSync(path),
    counterpart(path) {
      const inSourceRoot = !sourceRoot || `${relativeTo(root, path)}/`.startsWith(`${sourceRoot}/`);
      return inSourceRoot ? join(root, targetOf(relativeTo(root, path), run)).replace(/[\\/]$/, '') : undefined;
    },
  });
}

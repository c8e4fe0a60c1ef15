// Where a translation run keeps things, and how its pages stand to one another.

import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { readText } from '../../../../platform/files.ts';
import { relativeTo, resolveInside } from '../../../../platform/paths.ts';
import { checked } from '../../../../platform/schema.ts';
import { siteOf } from '../../../generators/find.ts';
import type { Site } from '../../../generators/site.ts';
import type { RunView } from '../../../model/mode.ts';
import type { Entry, Run, StoredRun } from '../../../model/run.ts';
import { type Change, changesFor } from '../check/allowed-changes.ts';
import { Glossary } from '../check/glossary.ts';
import { optionsSchema, type TranslateOptions } from '../contract.ts';
import { Layout } from '../layout.ts';
import { PageTree } from '../page-tree.ts';
import { type LegacyEncoding, legacyEncodingOf, readLedgers, readTable, type SavedTable } from '../saved-table.ts';

/** The frozen options, which a person may have edited. */
export function optionsOf({ config, root }: StoredRun): TranslateOptions {
  return checked(optionsSchema, config.options, `The options in ${root}/learn_run.json`);
}

export function layoutFor(root: string, options: TranslateOptions, targetLanguage = '', site?: Site): Layout {
  const { sourceRoot, outputRoot, targetPattern: pattern = `${outputRoot}/@path`, language = targetLanguage } = options;
  return new Layout({
    root,
    sourceRoot,
    pattern,
    language,
    sourceLanguage: site?.defaultLanguage,
    languages: site?.languages,
  });
}

/** A run is read anew for each call, so what is kept here is never stale. */
const surroundings = new WeakMap<Run['config'], { site: Site | undefined; layout: Layout }>();

/** Where the run's pages go, and the site that they belong to, if any. */
export function placingOf(run: Run): { site: Site | undefined; layout: Layout } {
  let found = surroundings.get(run.config);
  if (!found) {
    const [{ root }, options] = [run.project, optionsOf(run)];
    const site = siteOf(root, join(root, options.sourceRoot));
    found = { site, layout: layoutFor(root, options, run.config.targetLanguage, site) };
    surroundings.set(run.config, found);
  }
  return found;
}

/** The site that will show the translations. Those in the run's own folder are read as plain files. */
export function hostSiteOf(run: Run): Site | undefined {
  return optionsOf(run).targetPattern ? placingOf(run).site : undefined;
}

export function absolute({ project }: Run, path: string): string {
  return resolveInside(project.root, path);
}

/** The files that a page's `./` and `../` links seem to lead to. It is not parsed. */
export function fileLinks({ project }: Run, page: string): string[] {
  const links = (readText(join(project.root, page)) ?? '').matchAll(/\](?:\(|: *)(\.\.?\/[^\s)#]+)/g);
  return [...links].map(([, link = '']) => posix.join(posix.dirname(page), link));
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

/** The rows of the team's own ledger that concern a source. */
export function teamChangesFor(run: Run, path: string): Change[] {
  const { ledger, sourceRoot } = optionsOf(run);
  if (!ledger || !existsSync(absolute(run, ledger))) return [];
  const legacy = (): LegacyEncoding => legacyEncodingOf(run.config.targetLanguage, []);
  return changesFor(readLedgers(absolute(run, ledger), run.project.root, legacy), [
    path,
    posix.relative(sourceRoot, path),
  ]);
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
  const { site, layout } = placingOf(run);
  const entryAt = (path: string): Entry | undefined => manifest.byPath(relativeTo(root, path));
  return new PageTree({
    root: join(root, sourceRoot),
    bounds: [root],
    isSource: (path) => entryAt(path) !== undefined && existsSync(path),
    site,
    counterpart(path) {
      const target = layout.targetOf(relativeTo(root, path));
      return target === undefined ? undefined : join(root, target).replace(/[\\/]$/, '');
    },
  });
}

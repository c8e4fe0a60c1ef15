// One source in hand, with its translation.

import { splitAddress } from '../../../../code/markdown/address.ts';
import { MarkdownError } from '../../../../code/markdown/parse.ts';
import { Refusal } from '../../../../platform/errors.ts';
import { writeAtomic } from '../../../../platform/files.ts';
import { toLf } from '../../../../platform/text.ts';
import type { IdStyle } from '../../../generators/site.ts';
import type { Work } from '../../../model/mode.ts';
import type { LineRange, Problem as RunProblem } from '../../../model/run.ts';
import { isByPerson } from '../../../queue/store/marks.ts';
import { applyLedger, type Change, OWNER_KINDS, parseLedger, WORDING_KINDS } from '../check/allowed-changes.ts';
import { Baseline } from '../check/baseline.ts';
import type { Surroundings } from '../check/links.ts';
import { failsAt, type Problem } from '../check/problem.ts';
import { comparePages, unreadable } from '../check/validate.ts';
import type { Page } from '../markdown/page.ts';
import { tryReadPage } from '../markdown/read-page.ts';
import { isFile } from '../mirror.ts';
import { type PageTree, readPageText } from '../page-tree.ts';
import { rebaseLinks } from '../rebase.ts';
import { restoreSections } from '../sections.ts';
import { linkedIdsOf } from './linked-ids.ts';
import { moveOf } from './move.ts';
import { absolute, glossaryOf, hostSiteOf, ledgerOf, optionsOf, tableOf, teamChangesFor, treeOf } from './places.ts';
import { keptSections } from './reuse.ts';

const RECENT_PAGES = 6;
/** A submission reads the same texts several times over. */
const recent = new Map<string, Page | MarkdownError>();

function readRecent(text: string, dialects: Parameters<typeof tryReadPage>[1], ids?: IdStyle): Page | MarkdownError {
  const key = `${JSON.stringify(dialects)} ${ids} ${text}`;
  const page = recent.get(key) ?? tryReadPage(text, dialects, ids);
  recent.delete(key);
  recent.set(key, page);
  for (const old of [...recent.keys()].slice(0, -RECENT_PAGES)) recent.delete(old);
  return page;
}

export class Job {
  readonly sourcePath: string;
  readonly targetPath: string;
  private readonly tree: PageTree;

  constructor(readonly work: Work) {
    this.sourcePath = absolute(work.run, work.entry.path);
    this.targetPath = absolute(work.run, work.entry.targets[0] ?? '');
    this.tree = treeOf(work);
  }

  get source(): Page | MarkdownError {
    const exact = this.work.text.includes('\uFFFD') ? readPageText(this.sourcePath) : undefined;
    if (exact instanceof MarkdownError) return exact;
    return readRecent(this.work.text, { path: this.sourcePath }, this.tree.layout.site?.ids);
  }

  /** The translation on disk; null if there is none. */
  targetText(): string | MarkdownError | null {
    return isFile(this.targetPath) ? readPageText(this.targetPath) : null;
  }

  /** A translation, or a part of the source, in the source's dialect. */
  private parse(text: string | MarkdownError): Page | MarkdownError {
    if (text instanceof MarkdownError) return text;
    const { source } = this;
    return source instanceof MarkdownError
      ? source
      : readRecent(toLf(text), [source.dialect], this.tree.layout.site?.ids);
  }

  /** Both pages, if both can be read. */
  pages(): [source: Page, target: Page] | undefined {
    const text = this.targetText();
    if (text === null) return undefined;
    const [source, target] = [this.source, this.parse(text)];
    return source instanceof MarkdownError || target instanceof MarkdownError ? undefined : [source, target];
  }

  textOf({ startLine, endLine }: LineRange): string {
    return `${this.work.text
      .split('\n')
      .slice(startLine - 1, endLine)
      .join('\n')}\n`;
  }

  /** The ids that links need, on this page or from others, each with one link's page. */
  neededIds(source: Page): Map<string, string> {
    const needed = new Map(linkedIdsOf(this.work.run, this.work.entry.path));
    for (const { value } of source.links) {
      const { path, fragment } = splitAddress(value);
      if (path === '' || this.tree.locate(this.sourcePath, path) === this.sourcePath)
        needed.set(fragment, this.work.entry.path);
    }
    return needed;
  }

  private compare(source: Page, target: Page): Problem[] {
    const { run, entry } = this.work;
    const around: Surroundings = {
      sourcePath: this.sourcePath,
      targetPath: this.targetPath,
      sourceRoot: this.tree.layout.root,
      counterpart: (path) => this.tree.layout.counterpart(path),
      linked: (path) => this.tree.linked(this.sourcePath, path),
      leadsToPage: (path) => this.tree.leadsToPage(this.sourcePath, path),
      linkerOf(id) {
        const where = linkedIdsOf(run, entry.path).get(id);
        return where === undefined ? undefined : { where };
      },
      checksLinkedPages: false,
      site: hostSiteOf(run),
    };
    return comparePages(source, target, around, { ...optionsOf(run), glossary: glossaryOf(run) });
  }

  /** The rows of its ledger, or why they cannot be read. */
  changes(): Change[] | Refusal {
    const ledger = ledgerOf(this.work.run, this.work.entry);
    try {
      return parseLedger(tableOf(this.work.run, ledger).text, ledger);
    } catch (error) {
      if (error instanceof Refusal) return error;
      throw error;
    }
  }

  private excuse(problems: Problem[], source: Page): Problem[] {
    const changes = this.changes();
    const left = applyLedger(
      problems,
      teamChangesFor(this.work.run, this.work.entry.path),
      source,
      OWNER_KINDS,
    ).problems;
    if (changes instanceof Refusal)
      return [{ kind: 'ledger', severity: 'error', line: 1, message: changes.message }, ...left];
    return applyLedger(left, changes, source, WORDING_KINDS).problems;
  }

  /** A worker must mend everything. A person's page is held only to what is grave or new, and to the glossary. */
  private blocking(problems: Problem[]): Problem[] {
    const { run, entry } = this.work;
    if (!isByPerson(entry)) return problems;
    const { baseline, failOn = 'error' } = optionsOf(run);
    const known = baseline ? Baseline.read(run.project.root, absolute(run, baseline), baseline) : undefined;
    const fresh = known?.newAmong(entry.targets[0] ?? '', problems) ?? problems;
    return fresh.filter((problem) => failsAt(failOn, problem) || problem.kind === 'glossary');
  }

  /** The differences in a person's page that do not keep it from being accepted. */
  tolerated(): Problem[] {
    const pages = isByPerson(this.work.entry) ? this.pages() : undefined;
    const all = pages ? this.excuse(this.compare(...pages), pages[0]) : [];
    const blocking = new Set(this.blocking(all));
    return all.filter((problem) => !blocking.has(problem));
  }

  /** Checks `text` against the whole source, or against one chunk of it. */
  problemsOf(text: string | MarkdownError, path: string, chunk?: LineRange): RunProblem[] {
    const source = chunk ? this.parse(this.textOf(chunk)) : this.source;
    if (source instanceof MarkdownError) return [{ ...unreadable('source', source), path: this.work.entry.path }];
    const target = this.parse(text);
    if (target instanceof MarkdownError) return [{ ...unreadable('target', target), path }];
    const found = this.compare(source, target);
    // Ids depend on the whole page, so a chunk's wait for the merged draft, as do the ledger's own faults.
    const problems = this.blocking(this.excuse(found, source)).filter(
      ({ kind }) => !chunk || (kind !== 'anchor' && kind !== 'ledger'),
    );
    return problems.map(({ kind, line, message, sourceLine }) => ({
      kind,
      path,
      line,
      message: sourceLine ? `${message} (source line ${sourceLine + (chunk?.startLine ?? 1) - 1})` : message,
    }));
  }

  /** Where the translation on disk, if there is one, breaks the glossary. */
  glossaryProblems(): RunProblem[] {
    const { run, entry, text } = this.work;
    const target = glossaryOf(run).termsIn(text).length > 0 ? this.targetText() : null;
    if (target === null) return [];
    return this.problemsOf(target, entry.targets[0] ?? '').filter(({ kind }) => kind === 'glossary');
  }

  /** Puts back the sections that did not change, unless they no longer pass, as after a new glossary rule. */
  private restored(source: Page, target: Page): string {
    const kept = keptSections(this.work);
    if (kept.length !== target.sections.length) return target.text;
    if (this.compare(source, target).some(({ kind }) => kind === 'section' || kind === 'heading')) return target.text;
    const draft = this.parse(restoreSections(target, kept));
    if (draft instanceof MarkdownError) return target.text;
    for (const { sourceLine } of this.excuse(this.compare(source, draft), source)) {
      if (sourceLine) kept[source.sections.findLastIndex(({ line }) => line <= sourceLine)] = null;
    }
    return restoreSections(target, kept);
  }

  /** What code can mend in a submission. */
  mend(): void {
    const [source, target] = this.pages() ?? [];
    if (!source || !target) return;
    const restored = this.parse(this.restored(source, target));
    const text = rebaseLinks(
      source,
      restored instanceof MarkdownError ? target : restored,
      moveOf(this.work, this.tree),
    );
    if (text !== target.text) writeAtomic(this.targetPath, text);
  }
}

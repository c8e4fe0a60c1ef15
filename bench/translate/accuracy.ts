// How much damage to real translations is caught. Pairs with no error are damaged, and a catch is a problem that
// the pair did not have before, as with a baseline in CI. A section that already has a warning is counted apart: an
// edit there may hit text that the source lacks, or repeat what the warning says.

import { resolve } from 'node:path';
import { MarkdownError } from '../../mcp-server/src/code/markdown/parse.ts';
import { Baseline } from '../../mcp-server/src/learn/modes/translate/check/baseline.ts';
import { Glossary } from '../../mcp-server/src/learn/modes/translate/check/glossary.ts';
import type { Problem } from '../../mcp-server/src/learn/modes/translate/check/problem.ts';
import { sectionAt } from '../../mcp-server/src/learn/modes/translate/check/section-tally.ts';
import { comparePages, type Rules, unreadable } from '../../mcp-server/src/learn/modes/translate/check/validate.ts';
import type { Page } from '../../mcp-server/src/learn/modes/translate/markdown/page.ts';
import { tryReadPage } from '../../mcp-server/src/learn/modes/translate/markdown/read-page.ts';
import { isFile, Mirror } from '../../mcp-server/src/learn/modes/translate/mirror.ts';
import { sha256 } from '../../mcp-server/src/platform/hash.ts';
import { findProject } from '../../mcp-server/src/platform/project.ts';
import { lineAt } from '../../mcp-server/src/platform/text.ts';
import { option, report, scale } from '../measure.ts';
import { DAMAGE, Document, type Edit } from './damage.ts';

const COPIES_OF_EACH_KIND = 150 * scale;
const SEED = option('seed') ?? '1';

interface Pair {
  path: string;
  source: Page;
  target: Page;
  /** Whether the check finds nothing in the sections that the edit touches. */
  isClean(edit: Edit): boolean;
  /** The problems of `text` that the published translation lacks. */
  newProblems(text: string, rules?: Partial<Rules>): Problem[];
}

interface Outcome {
  problems: Problem[];
  isClean: boolean;
}

function tally(outcomes: Outcome[]): { share: number; detail: string } {
  const caught = outcomes.filter(({ problems }) => problems.length > 0);
  const errors = caught.filter(({ problems }) => problems.some(({ severity }) => severity === 'error'));
  return {
    share: (100 * caught.length) / outcomes.length,
    detail: `${caught.length} of ${outcomes.length}, ${errors.length} as errors`,
  };
}

function soundPairs(source: string, target: string): Pair[] {
  const mirror = new Mirror({ source, target }, findProject(source), source);
  const base: Rules = { code: 'loose', links: 'localized', glossary: new Glossary() };
  const pairs = mirror.sources().flatMap((path): Pair[] => {
    const targetPath = mirror.counterpart(path) ?? '';
    const was = mirror.tree.read(path);
    if (was instanceof MarkdownError || !isFile(targetPath)) return [];
    const is = mirror.tree.read(targetPath, was.dialect);
    if (is instanceof MarkdownError) return [];
    const problemsOf = (page: Page | MarkdownError, rules?: Partial<Rules>): Problem[] =>
      page instanceof MarkdownError
        ? [unreadable('target', page)]
        : comparePages(was, page, mirror.around(path, targetPath), { ...base, ...rules });
    const known = problemsOf(is).map((problem) => ({ ...problem, path }));
    if (known.some(({ severity }) => severity === 'error')) return [];
    const newProblems = (text: string, rules?: Partial<Rules>): Problem[] => {
      const page = text === is.text ? is : tryReadPage(text, [was.dialect], mirror.tree.layout.site?.ids);
      return new Baseline(source, known).newAmong(path, problemsOf(page, rules));
    };
    const isClean = ([start, end]: Edit): boolean => {
      const partAt = (line: number): number =>
        is.frontMatter && line <= lineAt(is.text, is.frontMatter.end - 1)
          ? 0
          : (sectionAt(is.sections, line)?.line ?? 1);
      const [first, last] = [partAt(lineAt(is.text, start)), partAt(lineAt(is.text, Math.max(start, end - 1)))];
      return known.every(({ line }) => partAt(line) < first || partAt(line) > last);
    };
    return [{ path: path.slice(source.length + 1), source: was, target: is, isClean, newProblems }];
  });
  if (pairs.length === 0) throw new Error('Every pair has an error, so there is none to damage.');
  console.log(`${pairs.length} pairs have no error with --code loose --links localized`);
  return pairs;
}

export function measureAccuracy(source: string, target: string): void {
  const pairs = soundPairs(resolve(source), resolve(target)).map((pair) => {
    const [was, is] = [pair.source, pair.target].map(({ text }) => new Document(text, pair.source.dialect)) as [
      Document,
      Document,
    ];
    return { ...pair, was, is };
  });
  const all: Outcome[] = [];
  const trial = (name: string, editsOf: (pair: (typeof pairs)[number]) => Edit[], rules?: Partial<Rules>): void => {
    const copies = pairs
      .flatMap((pair) => editsOf(pair).map((edit) => ({ pair, edit, order: sha256(`${SEED} ${pair.path} ${edit}`) })))
      .filter(({ pair, edit: [start, end, text] }) => pair.is.text.slice(start, end).trim() !== text.trim())
      .sort((a, b) => a.order.localeCompare(b.order))
      .slice(0, COPIES_OF_EACH_KIND);
    const outcomes = copies.map(({ pair, edit }) => {
      const [start, end, text] = edit;
      const problems = pair.newProblems(pair.is.text.slice(0, start) + text + pair.is.text.slice(end), rules);
      return { pair, edit, problems, isClean: pair.isClean(edit) };
    });
    all.push(...outcomes);
    console.log(`  ${name.padEnd(52)} ${tally(outcomes).detail}`);
    const missed = outcomes.filter(({ problems }) => problems.length === 0);
    for (const { pair, edit, isClean } of process.argv.includes('--misses') ? missed : []) {
      const [before, after] = [pair.is.text.slice(edit[0], edit[1]), edit[2]].map((text) =>
        JSON.stringify(text.slice(0, 160)),
      );
      console.log(`      ${pair.path} at ${edit[0]}${isClean ? '' : ', beside a warning'}: ${before} to ${after}`);
    }
  };
  for (const [name, damage] of Object.entries(DAMAGE)) trial(name, ({ is, was }) => damage(is, was));

  const exact = { code: 'exact' } as const;
  trial(
    'code changed, under --code exact',
    ({ is, newProblems }) => (newProblems(is.text, exact).length > 0 ? [] : is.change('code', /\n\s*\w/, '$&x')),
    exact,
  );
  const term = option('term');
  if (term) {
    const kept = { glossary: new Glossary(`term\ttranslation\n${term}\t\n`) };
    const word = new RegExp(`\\b${term}\\b`, 'g');
    const without = ({ is, was, newProblems }: (typeof pairs)[number]): Edit[] => {
      const [sources, targets] = [was.all('paragraph'), is.all('paragraph')];
      if (sources.length !== targets.length || newProblems(is.text, kept).length > 0) return [];
      return targets
        .filter((_, index) => sources[index]?.text.replace(/`.*?`|\]\(.*?\)|<.*?>/g, '').match(word))
        .map(({ start, end, text }) => [start, end, text.replace(word, 'Xyz')]);
    };
    trial('glossary term replaced', without, kept);
  }
  const [inClean, anywhere] = [tally(all.filter(({ isClean }) => isClean)), tally(all)];
  report('damage caught, in sections that had no problem', inClean.share, {
    unit: '%',
    atLeast: 99,
    detail: inClean.detail,
  });
  report('damage caught, in any section', anywhere.share, { unit: '%', detail: anywhere.detail });
}

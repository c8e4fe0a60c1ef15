// Checks a file or a folder against its translation, with no run behind it.

import { existsSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { isMarkdown } from '../../../code/markdown/address.ts';
import { MarkdownError } from '../../../code/markdown/parse.ts';
import { Refusal, UsageError } from '../../../platform/errors.ts';
import { readText } from '../../../platform/files.ts';
import { realPath, relativeTo, resolveInside } from '../../../platform/paths.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { splitLanguages } from '../../generators/languages.ts';
import { applyLedger, changesFor, OWNER_KINDS } from './check/allowed-changes.ts';
import { Baseline, type KnownProblem } from './check/baseline.ts';
import type { CodePolicy } from './check/code-blocks.ts';
import { Glossary } from './check/glossary.ts';
import { Habits } from './check/habits.ts';
import type { LinkPolicy } from './check/links.ts';
import { failsAt, type Problem, type Severity } from './check/problem.ts';
import { comparePages, unreadable } from './check/validate.ts';
import { findClash, isPattern } from './layout.ts';
import { isFile, Mirror } from './mirror.ts';
import { type LegacyEncoding, legacyEncodingOf, readLedgers, readTable } from './saved-table.ts';

/** Paths are absolute. */
export interface CheckRequest {
  source: string;
  /** A file, a folder, or a pattern. */
  target: string;
  /** One language or several with commas between, for `@lang`. */
  to?: string;
  code: CodePolicy;
  links: LinkPolicy;
  glossary?: string;
  ledger?: string;
  allowMissing?: boolean;
  /** The least severity that fails; by default a warning. */
  failOn?: Severity;
  baseline?: string;
  writeBaseline?: string;
  /** The request is a model's, so no symbolic link may lead out of the project. */
  confined?: boolean;
}

/** Paths are as seen from the caller's folder. */
export interface CheckResult {
  ok: boolean;
  files: number;
  passed: number;
  excused: number;
  /** Problems that the baseline holds. They are not listed. */
  known: number;
  problems: (Problem & { path: string; sourcePath: string })[];
  /** Sources with no translation, and translations with no source. */
  missing: string[];
  extra: string[];
  /** Says that the baseline holds problems that no longer occur. */
  staleBaseline?: string;
}

type Context = Pick<ToolContext, 'cwd' | 'project' | 'signal' | 'progress'>;

const LANGUAGE_SAMPLE_PAGES = 20;

function requireSound({ source, target, glossary, ledger }: CheckRequest, cwd: string): void {
  const translation = isPattern(target) ? undefined : target;
  for (const [name, path] of Object.entries({ source, translation, glossary, ledger })) {
    if (path && !existsSync(path)) throw new Refusal(`The ${name} ${relativeTo(cwd, path)} does not exist.`);
  }
  if (isFile(source) && !translation) throw new UsageError('With a pattern, give the folder of the sources.');
  if (isFile(source) !== isFile(target)) throw new UsageError('Give two files or two folders, not one of each.');
  if (realPath(source) === realPath(target)) throw new UsageError('The source and the translation are the same path.');
  if (isFile(source) && !isMarkdown(source)) {
    throw new Refusal(`${relativeTo(cwd, source)} is not named as Markdown. Give a .md, .markdown or .mdx file.`);
  }
}

/** One request for each language, with `@lang` filled in. */
function byLanguage(request: CheckRequest): CheckRequest[] {
  const languages = splitLanguages(request.to ?? '');
  const isOpen = request.target.includes('@lang');
  if (isOpen && languages.length === 0) throw new UsageError('Say which languages @lang stands for, as in --to fr,de.');
  if (!isOpen && languages.length > 1)
    throw new UsageError('For several languages, write @lang in the path of the translations.');
  if (languages.length === 0) return [request];
  return languages.map((to) => {
    const fill = (path: string): string => path.replaceAll('@lang', to);
    const { target, glossary, ledger } = request;
    return {
      ...request,
      to,
      target: fill(target),
      glossary: glossary && fill(glossary),
      ledger: ledger && fill(ledger),
    };
  });
}

/** Gives the problems of a pair, less those that the ledger excuses. */
function pairChecker(
  request: CheckRequest,
  mirror: Mirror,
  sources: string[],
  { cwd, project }: Context,
): (sourcePath: string, targetPath: string) => { problems: Problem[]; excused: number } {
  const legacy = (): LegacyEncoding => {
    const targets = sources.flatMap((path) => mirror.counterpart(path) ?? []).filter(isFile);
    const sample = (paths: string[]): string =>
      paths
        .slice(0, LANGUAGE_SAMPLE_PAGES)
        .map((path) => readText(path))
        .join('');
    return legacyEncodingOf(request.to, [sample(sources), request.to ? '' : sample(targets)]);
  };
  const terms = request.glossary ? readTable(request.glossary, legacy) : null;
  const glossary = new Glossary(terms?.text, request.glossary && relativeTo(cwd, request.glossary), terms?.readAs);
  const rules = { code: request.code, links: request.links, glossary };
  const changes = request.ledger ? readLedgers(request.ledger, cwd, legacy) : [];
  return (sourcePath, targetPath) => {
    if (request.confined) for (const path of [sourcePath, targetPath]) resolveInside(project.root, path);
    const source = mirror.tree.read(sourcePath);
    if (source instanceof MarkdownError) return { problems: [unreadable('source', source)], excused: 0 };
    const target = mirror.tree.read(targetPath, source.dialect);
    if (target instanceof MarkdownError) return { problems: [unreadable('target', target)], excused: 0 };
    const names = [project.root, cwd, request.source].map((folder) => relativeTo(folder, sourcePath));
    const found = comparePages(source, target, mirror.around(sourcePath, targetPath), rules);
    return applyLedger(found, changesFor(changes, names), source, OWNER_KINDS);
  };
}

function pairsOf(request: CheckRequest, mirror: Mirror, show: (path: string) => string): Map<string, string> {
  const sources = mirror.folders ? mirror.sources() : [request.source];
  if (sources.length === 0) throw new Refusal(`${show(request.source) || '.'} holds no Markdown or MDX file.`);
  const pairs = new Map(sources.map((path) => [path, mirror.counterpart(path) ?? request.target]));
  const fault = findClash([...pairs].map(([source, target]) => [show(source), show(target)]));
  const advice = fault?.endsWith('a source')
    ? ' If that file is a translation, write @lang for its language and give --to.'
    : '';
  if (fault) throw new Refusal(`${fault}. Change the pattern.${advice}`);
  return pairs;
}

export async function checkPaths(whole: CheckRequest, context: Context): Promise<CheckResult> {
  const { cwd, project } = context;
  const show = (path: string): string => relativeTo(cwd, path);
  const requests = byLanguage(whole);
  for (const request of requests) requireSound(request, cwd);
  const { baseline: toRead, writeBaseline: toWrite, failOn = 'warning' } = whole;
  const baseline = toWrite
    ? Baseline.toReplace(project.root, toWrite, show(toWrite))
    : toRead
      ? Baseline.read(project.root, toRead, show(toRead))
      : new Baseline(project.root);
  const result: CheckResult = {
    ok: true,
    files: 0,
    passed: 0,
    excused: 0,
    known: 0,
    problems: [],
    missing: [],
    extra: [],
  };
  const all: KnownProblem[] = [];

  for (const request of requests) {
    const mirror = new Mirror(
      { ...request, language: request.to, languages: splitLanguages(whole.to ?? '') },
      project,
      cwd,
    );
    const pairs = pairsOf(request, mirror, show);
    const check = pairChecker(request, mirror, [...pairs.keys()], context);
    const pages: { sourcePath: string; targetPath: string; problems: Problem[]; fresh: Problem[] }[] = [];
    for (const [index, [sourcePath, targetPath]] of [...pairs].entries()) {
      context.progress(show(sourcePath), index, pairs.size);
      await setImmediate(undefined, { signal: context.signal });
      const exists = isFile(targetPath);
      if (!exists) result.missing.push(show(sourcePath));
      if (!exists && request.allowMissing) continue;
      const absent: Problem = {
        kind: 'file',
        severity: 'error',
        line: 1,
        message: `${show(sourcePath)} has no translation.`,
      };
      const { problems, excused } = exists ? check(sourcePath, targetPath) : { problems: [absent], excused: 0 };
      const name = relativeTo(project.root, targetPath);
      const unknown = baseline.newAmong(name, problems);
      const fresh = toWrite ? [] : unknown;
      if (toWrite) all.push(...problems.map((problem) => ({ ...problem, path: name })));
      result.files++;
      result.excused += excused;
      result.known += problems.length - fresh.length;
      pages.push({ sourcePath, targetPath, problems, fresh });
    }
    // A baseline keeps the graver severity, so that it still holds when one page is checked alone.
    const isFree = request.code === 'loose' || request.links === 'localized';
    const habits = new Habits(isFree ? pages.map(({ problems }) => problems) : []);
    for (const { sourcePath, targetPath, fresh } of pages) {
      const shown = fresh.map((problem) => habits.weigh(problem));
      if (!shown.some((problem) => failsAt(failOn, problem))) result.passed++;
      for (const problem of shown) {
        const path = show(problem.kind === 'source' ? sourcePath : targetPath);
        result.problems.push({ path, sourcePath: show(sourcePath), ...problem });
      }
    }
    if (mirror.folders) result.extra.push(...mirror.strays().map(show));
  }
  if (toWrite) baseline.write(toWrite, all);
  else if (toRead) result.staleBaseline = baseline.describeStale(show(toRead));
  return { ...result, ok: result.passed === result.files };
}

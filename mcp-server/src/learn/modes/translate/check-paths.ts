// Checks a file or a folder against its translation, with no run behind it.

import { existsSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { isMarkdown } from '../../../code/markdown/address.ts';
import { MarkdownError } from '../../../code/markdown/parse.ts';
import { Refusal, UsageError } from '../../../platform/errors.ts';
import { readText } from '../../../platform/files.ts';
import { realPath, relativeTo, resolveInside } from '../../../platform/paths.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { applyLedger, type Change, OWNER_KINDS, parseLedger } from './check/allowed-changes.ts';
import { Glossary } from './check/glossary.ts';
import type { LinkPolicy } from './check/links.ts';
import type { CodePolicy } from './check/marks.ts';
import type { Problem } from './check/problem.ts';
import { comparePages, unreadable } from './check/validate.ts';
import { filesUnder, isFile, Mirror } from './mirror.ts';
import { type LegacyEncoding, legacyEncodingOf, readTable } from './saved-table.ts';

/** Paths are absolute. */
export interface CheckRequest {
  source: string;
  target: string;
  code: CodePolicy;
  links: LinkPolicy;
  glossary?: string;
  ledger?: string;
  allowMissing?: boolean;
  /** The request is a model's, so no symbolic link may lead out of the project. */
  confined?: boolean;
}

/** Paths are as seen from the caller's folder. */
export interface CheckResult {
  ok: boolean;
  files: number;
  passed: number;
  excused: number;
  problems: (Problem & { path: string; sourcePath: string })[];
  /** Sources with no translation, and translations with no source. */
  missing: string[];
  extra: string[];
}

type Context = Pick<ToolContext, 'cwd' | 'project' | 'signal' | 'progress'>;

function readChanges(ledger: string | undefined, cwd: string, legacy: () => LegacyEncoding): Change[] {
  if (!ledger) return [];
  const files = isFile(ledger) ? [ledger] : filesUnder(ledger, (name) => /\.tsv$/i.test(name));
  return files.flatMap((file) => parseLedger(readTable(file, legacy)?.text ?? '', relativeTo(cwd, file)));
}

function requireSound({ source, target, glossary, ledger }: CheckRequest, cwd: string): void {
  for (const [name, path] of Object.entries({ source, translation: target, glossary, ledger })) {
    if (path && !existsSync(path)) throw new Refusal(`The ${name} ${relativeTo(cwd, path)} does not exist.`);
  }
  if (isFile(source) !== isFile(target)) throw new UsageError('Give two files or two folders, not one of each.');
  if (realPath(source) === realPath(target)) throw new UsageError('The source and the translation are the same path.');
  if (isFile(source) && !isMarkdown(source)) {
    throw new Refusal(`${relativeTo(cwd, source)} is not named as Markdown. Give a .md, .markdown or .mdx file.`);
  }
}

export async function checkPaths(request: CheckRequest, context: Context): Promise<CheckResult> {
  const { cwd, project } = context;
  requireSound(request, cwd);
  const show = (path: string): string => relativeTo(cwd, path);
  const mirror = new Mirror(request, !isFile(request.source), cwd);
  const sources = mirror.folders ? mirror.sources() : [request.source];
  if (sources.length === 0) throw new Refusal(`${show(request.source) || '.'} holds no Markdown or MDX file.`);
  const legacy = (): LegacyEncoding => {
    const targets = sources.flatMap((path) => mirror.counterpart(path) ?? []).filter(isFile);
    const samples = [sources, targets].map((paths) =>
      paths
        .slice(0, 20)
        .map((path) => readText(path))
        .join(''),
    );
    return legacyEncodingOf(undefined, samples);
  };
  const terms = request.glossary ? readTable(request.glossary, legacy) : null;
  const glossary = new Glossary(terms?.text, request.glossary && show(request.glossary), terms?.readAs);
  const rules = { code: request.code, links: request.links, glossary };
  const changes = readChanges(request.ledger, cwd, legacy);
  const result: CheckResult = { ok: true, files: 0, passed: 0, excused: 0, problems: [], missing: [], extra: [] };

  const problemsOf = (sourcePath: string, targetPath: string): Problem[] => {
    if (request.confined) for (const path of [sourcePath, targetPath]) resolveInside(project.root, path);
    const source = mirror.tree.read(sourcePath);
    if (source instanceof MarkdownError) return [unreadable('source', source)];
    const target = mirror.tree.read(targetPath, source.dialect);
    if (target instanceof MarkdownError) return [unreadable('target', target)];
    const names = [project.root, cwd, request.source].map((folder) => relativeTo(folder, sourcePath));
    const own = changes.filter((change) => names.includes(change.source_path));
    const found = comparePages(source, target, mirror.around(sourcePath, targetPath), rules);
    const { problems, excused } = applyLedger(found, own, source, OWNER_KINDS);
    result.excused += excused;
    return problems;
  };

  const expected = new Set<string>();
  for (const [index, sourcePath] of sources.entries()) {
    context.progress(show(sourcePath), index, sources.length);
    await setImmediate(undefined, { signal: context.signal });
    const targetPath = mirror.counterpart(sourcePath) ?? request.target;
    expected.add(targetPath);
    const exists = isFile(targetPath);
    if (!exists) result.missing.push(show(sourcePath));
    if (!exists && request.allowMissing) continue;
    const absent: Problem = { kind: 'file', line: 1, message: `${show(sourcePath)} has no translation.` };
    const problems = exists ? problemsOf(sourcePath, targetPath) : [absent];
    result.files++;
    if (problems.length === 0) result.passed++;
    for (const problem of problems) {
      const path = show(problem.kind === 'source' ? sourcePath : targetPath);
      result.problems.push({ path, sourcePath: show(sourcePath), ...problem });
    }
  }
  if (mirror.folders) {
    result.extra = filesUnder(request.target, isMarkdown, request.source)
      .filter((path) => !expected.has(path))
      .map(show);
  }
  return { ...result, ok: result.problems.length === 0 };
}

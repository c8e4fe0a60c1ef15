// Finds the series that `--metric` names.
import { statSync } from 'node:fs';
import { basename, dirname, relative, resolve } from 'node:path';
import { Refusal } from '../../platform/errors.ts';
import { readText } from '../../platform/files.ts';
import { tryGit } from '../../platform/git.ts';
import { resolveInside, toPosix } from '../../platform/paths.ts';
import { toLf } from '../../platform/text.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import type { Arc } from '../pass.ts';
import { seriesFromLog } from './from-log.ts';
import { seriesFromPattern } from './from-pattern.ts';
import type { Series } from './series.ts';

export interface LogColumn {
  file: string;
  column: string;
}

/** Undefined for a pattern. */
export function asLogColumn(metric: string): LogColumn | undefined {
  const [, file, column] = /^(.+?\.(?:tsv|csv|jsonl|ndjson|json|txt|log))(?::(.*))?$/i.exec(metric) ?? [];
  if (file && !column) throw new Refusal(`--metric ${metric} names no column. Give it as ${file}:COLUMN.`);
  return file && column ? { file, column } : undefined;
}

/** A range that ends away from HEAD has its own version of a committed log. */
export async function readLog(file: string, arc: Arc, context: ToolContext): Promise<string | null> {
  const { project, cwd, caller } = context;
  const typed = caller.via === 'cli' || caller.typed?.arguments.includes(file);
  const path = typed ? resolve(cwd, file) : resolveInside(project.root, resolve(cwd, file));
  const end = arc.awayFromHead?.end;
  const blob = `${end}:${toPosix(relative(project.root, path))}`;
  const committed = end ? await tryGit(project.root, ['cat-file', 'blob', blob]) : null;
  return committed === null ? readText(path) : toLf(committed);
}

/** A checkout gives every file a new time, so a committed log goes by its last commit. */
async function lastChange(path: string): Promise<number> {
  const ask = async (...args: string[]): Promise<string | undefined> =>
    (await tryGit(dirname(path), [...args, '--', `:(literal)${basename(path)}`]))?.trim();
  const isClean = (await ask('status', '--porcelain', '--ignored')) === '';
  return (isClean && Number(await ask('log', '-1', '--format=%at')) * 1000) || statSync(path).mtimeMs;
}

export async function readSeries(metric: string, arc: Arc, context: ToolContext): Promise<Series> {
  const log = asLogColumn(metric);
  if (!log) return seriesFromPattern(arc, metric, context.signal);
  const text = await readLog(log.file, arc, context);
  if (text === null) throw new Refusal(`--metric names ${log.file}, which does not exist in ${context.cwd}.`);
  const loggedAt = arc.awayFromHead ? undefined : await lastChange(resolve(context.cwd, log.file));
  return { ...seriesFromLog(text, log.file, log.column), loggedAt };
}

// Rechecks a report, whoever wrote it, against a tree.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../../../platform/errors.ts';
import { checkAbsent } from '../../findings/absence.ts';
import { checkCitation } from '../../findings/citation.ts';
import type { Sources } from '../../findings/sources.ts';
import { checkUnused } from '../../findings/unused.ts';
import { report } from '../../model/schema/report.ts';
import { arithmeticProblems, type Problem } from './arithmetic.ts';

const optionalText = z.string().optional().catch(undefined);
const optionalTexts = z.array(z.string()).optional().catch(undefined);
const citing = z.object({
  file: z.string().min(1),
  line: z.int().min(1).optional().catch(undefined),
  quote: optionalText,
  description: optionalText,
  symbol: optionalText,
  kind: optionalText,
  absent: optionalTexts,
  examined: optionalTexts,
});

type Claim = z.infer<typeof citing> & { where: string; ghost: boolean };

const CITING_SECTIONS = ['findings', 'issues', 'scores'];

function claimsIn(value: unknown, where: string): Claim[] {
  if (!(value instanceof Object)) return [];
  const own = citing.safeParse(value).data;
  const inner = Object.entries(value).flatMap(([key, each]) => claimsIn(each, `${where}.${key}`));
  return own
    ? [{ ...own, where, ghost: own.kind === 'ghost_code' || where.startsWith('issues.ghost_code') }, ...inner]
    : inner;
}

/** One finding is listed up to three times. Its fullest form is checked, once. */
function distinct(claims: Claim[]): Claim[] {
  const kept = new Map<string, Claim>();
  for (const claim of claims) {
    const key = JSON.stringify([claim.file, claim.line, claim.description ?? claim.quote]);
    const first = kept.get(key) ?? claim;
    kept.set(key, { ...first, ghost: first.ghost || claim.ghost });
  }
  return [...kept.values()];
}

/** Other auditors write `src/a.js:12`, or the path on their own machine. */
function normalised(claim: Claim, projectPath: string | undefined): Claim {
  const [, file = claim.file, line] = /^(.+?):(\d+)(?:-\d+)?$/.exec(claim.file) ?? [];
  const prefix = projectPath?.replace(/\/?$/, '/');
  return {
    ...claim,
    file: prefix && file.startsWith(prefix) ? file.slice(prefix.length) : file,
    line: claim.line ?? (Number(line) || undefined),
  };
}

async function checkOne(sources: Sources, claim: Claim): Promise<Problem | undefined> {
  const { where, file, line, quote, ghost, description = '', symbol, absent, examined = [] } = claim;
  let kind: Problem['kind'] = 'citation';
  try {
    const opened = sources.open(file);
    const wholeOnly = line === undefined && quote === undefined && 'problem' in opened && !opened.outside;
    // A folder or a binary file can be named, though not quoted.
    if (wholeOnly && statSync(join(sources.root, opened.file), { throwIfNoEntry: false })) return undefined;
    const cited = await checkCitation(sources, claim);
    if (absent?.length) await checkAbsent(sources, absent, [cited.file, ...examined]);
    kind = 'ghost_code';
    await checkUnused(sources, cited, { ghost, description, symbol, loose: true });
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return { kind, where, message: error.message };
    throw error;
  }
}

export async function verify(
  raw: Record<string, unknown>,
  sources: Sources,
): Promise<{ problems: Problem[]; citations: number; quoted: number; ghost_claims: number }> {
  const issues = report.safeParse(raw).error?.issues ?? [];
  const problems = issues.map(({ path, message }): Problem => ({ kind: 'schema', where: path.join('.'), message }));
  problems.push(...arithmeticProblems(raw));
  const projectPath = z.object({ project_path: z.string() }).safeParse(raw.metadata).data?.project_path;
  const claims = distinct(
    CITING_SECTIONS.flatMap((key) => claimsIn(raw[key], key)).map((claim) => normalised(claim, projectPath)),
  );
  for (const claim of claims) {
    const problem = await checkOne(sources, claim);
    if (problem) problems.push(problem);
  }
  return {
    problems,
    citations: claims.length,
    quoted: claims.filter(({ quote }) => quote !== undefined).length,
    ghost_claims: claims.filter(({ ghost }) => ghost).length,
  };
}

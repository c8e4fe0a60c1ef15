// The candidates for a subset that is described in words.

import { statSync } from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';
import { loadCodebase, readSource } from '../../../code/index.ts';
import type { Role } from '../../../code/types.ts';
import { Refusal, UsageError } from '../../../platform/errors.ts';
import { relativeTo, resolveInside } from '../../../platform/paths.ts';
import { isSessionFile } from '../../../workflow/state-names.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { showPath } from '../../model/paths.ts';
import type { FileDecision, Services } from '../../model/run.ts';
import { chooseBase, listRuns } from '../store/locate.ts';
import { type Candidate, type Evidence, mentionCounter, rankFiles, termsOf } from './rank.ts';
import { outputFolders, siteFolders } from './scan.ts';
import { pathExclusion } from './screen.ts';

const ROLE_WEIGHTS: Partial<Record<Role, number>> = { test: 0.5, docs: 0.45, data: 0.35, infrastructure: 0.6 };
const ROLE_WORDS: Partial<Record<Role, RegExp>> = {
  test: /\b(tests?|specs?)\b/i,
  docs: /\b(docs?|documentation|guides?|tutorials?|manual)\b/i,
  infrastructure: /\b(ci|deploy\w*|build|infra\w*)\b/i,
};
const FILES_PER_BREATH = 500;
const RECORDED = 40;

export async function proposeFiles(
  query: string,
  { project, signal, progress }: ToolContext,
  services: Services,
): Promise<Candidate[]> {
  const terms = termsOf(query);
  if (terms.length === 0) throw new UsageError('The query holds no word. Describe the code, as in "scheduler core".');
  const runs = listRuns(project).map((run) => ({ ...run, services }));
  const outputs = await outputFolders(await chooseBase(project), runs);
  const onProgress = (done: number, total: number): void => progress('Parsing the project', done, total);
  const { files, outlines, edges } = await loadCodebase(project.root, { signal, onProgress });
  outputs.push(...siteFolders(files));
  const counters = terms.map(mentionCounter);
  const evidence: Evidence[] = [];
  for (const [done, file] of files.entries()) {
    const { path, role } = file;
    if (done % FILES_PER_BREATH === 0) await breathe(undefined, { signal });
    const isOutput = isSessionFile(path) || outputs.some((folder) => path.startsWith(folder));
    if (isOutput || pathExclusion({ ...file, binary: false })) continue;
    const text = readSource(project.root, path) ?? '';
    evidence.push({
      path,
      weight: ROLE_WORDS[role]?.test(query) ? 1 : (ROLE_WEIGHTS[role] ?? 1),
      symbols: outlines.get(path)?.symbols.map(({ name }) => name) ?? [],
      length: text.length,
      mentions: counters.map((count) => count(text)),
    });
  }
  const imports = [...edges].flatMap(([from, found]) => found.map(({ to }): [string, string] => [from, to]));
  return rankFiles(evidence, terms, imports);
}

export interface SubsetChoice {
  query: string;
  rationale: string;
  files: Pick<FileDecision, 'source_path' | 'decision' | 'reason'>[];
}

/** The model's decisions beside the server's own signals. The best candidates that it passed over are recorded too. */
export async function completeDecision(
  choice: SubsetChoice,
  context: ToolContext,
  services: Services,
): Promise<SubsetChoice & { files: FileDecision[] }> {
  const { root } = context.project;
  const given = new Map(choice.files.map((file) => [relativeTo(root, resolveInside(root, file.source_path)), file]));
  const absent = [...given.keys()].filter((path) => !statSync(`${root}/${path}`, { throwIfNoEntry: false })?.isFile());
  if (absent.length > 0) {
    throw new Refusal(
      `Nothing was locked, since these are no files of the project: ${absent.slice(0, RECORDED).map(showPath).join(', ')}.`,
    );
  }
  const ranked = await proposeFiles(choice.query, context, services);
  const signals = new Map(ranked.map((candidate) => [candidate.source_path, candidate]));
  const paths = new Set([...given.keys(), ...ranked.slice(0, RECORDED).map(({ source_path }) => source_path)]);
  const files = [...paths].map(
    (path): FileDecision => ({
      ...(given.get(path) ?? { decision: 'exclude', reason: 'not chosen' }),
      ...(signals.get(path) ?? { source_path: path, matched_signal: 'none', confidence: 0 }),
    }),
  );
  return { ...choice, files: files.sort((a, b) => b.confidence - a.confidence) };
}

// Decides what a reproduction proves. Every run has a scratch copy of its own, so none can affect another.

import { join, posix } from 'node:path';
import { isAnalysed } from '../../../code/index.ts';
import { type FileChanges, Trees } from '../../../evidence/trees/trees.ts';
import { BROKEN } from '../../../evidence/trial/control.ts';
import { withScratchFolder } from '../../../evidence/trial/scratch.ts';
import { type SavedTree, withTrial } from '../../../evidence/trial/trial.ts';
import { describeError, Refusal } from '../../../platform/errors.ts';
import { relativeTo, resolveInside } from '../../../platform/paths.ts';
import { findProject } from '../../../platform/project.ts';
import { oneLine } from '../../../platform/text.ts';
import type { Reproduction } from '../../model/schema/findings.ts';
import type { Repro } from '../../model/schema/probe.ts';
import { loadSources } from '../commands/sources.ts';
import { requireLoopback } from '../smoke/http.ts';
import type { ProbeResult, SmokeContext } from '../smoke/probe.ts';
import { probeIn, type Subject } from './probe.ts';

const TRACE = /^(\s+at |\s+File "|Node\.js v).*|^\S+:\d+$/gm;

export interface Claim {
  /** The cited file. */
  file: string;
  repro: Repro;
}

/** `changes` are made beside the reproduction's own files, by path from the audited folder. */
async function runProbe(
  saved: SavedTree,
  repro: Repro,
  subject: Subject,
  changes: FileChanges = {},
): Promise<ProbeResult> {
  const { root } = subject.context.sources;
  const top = saved.trees.project.root;
  try {
    if ('url' in repro.probe) requireLoopback(repro.probe.url);
    return await withTrial(saved, {}, async (trial) => {
      const own = Object.entries(repro.files ?? {}).map(([path, text]) => [path, trial.translate(text)] as const);
      const all = [...own, ...Object.entries(changes)].map(([path, content]) => [
        relativeTo(top, resolveInside(root, path)),
        content,
      ]);
      if (all.length > 0) await trial.reset(Object.fromEntries(all));
      return probeIn(trial, repro, subject);
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { outcome: 'inconclusive', detail: oneLine(describeError(error)) };
  }
}

/** Code keeps its text behind a syntax error, so that a probe which only searches the text is not affected. */
function broken(file: string, text: string): Record<string, string> {
  const isCompiled = isAnalysed(file) && !['.vue', '.svelte', '.html', '.astro'].includes(posix.extname(file));
  return { [file]: isCompiled ? BROKEN + text : BROKEN };
}

function showsFault({ outcome, printed = '' }: ProbeResult, { shows }: Repro): boolean {
  return (outcome === 'failed' || outcome === 'crashed') && oneLine(printed).includes(oneLine(shows));
}

const withoutTrace = (result: ProbeResult): ProbeResult => ({ ...result, printed: result.printed?.replace(TRACE, '') });

/** A short text, such as a wrong number, is bound to turn up in the stack trace of the syntax error. */
function failsAlike(result: ProbeResult, control: ProbeResult, repro: Repro): boolean {
  const shown = showsFault(withoutTrace(result), repro) ? withoutTrace(control) : control;
  return showsFault(shown, repro) && control.status === result.status;
}

async function reproduce(saved: SavedTree, { file, repro }: Claim, subject: Subject): Promise<Reproduction> {
  const result = await runProbe(saved, repro, subject);
  const { detail, output } = result;
  const inconclusive = (cause: string): Reproduction => ({ outcome: 'inconclusive', detail: cause, output });
  if (result.outcome === 'passed') return { outcome: 'refuted', detail, output };
  if (result.outcome === 'inconclusive') return inconclusive(detail);
  if (detail.startsWith('was stopped')) {
    return inconclusive(
      `the probe did not end within its time limit of ${subject.settings.timeoutSeconds} s, and was stopped`,
    );
  }
  if (!showsFault(result, repro))
    return inconclusive(`the probe fails without showing ${JSON.stringify(repro.shows)}: ${detail}`);
  const { sources } = subject.context;
  if (!sources.exists(file)) return inconclusive(`the probe fails, but ${file} no longer exists`);
  const without = await runProbe(saved, repro, subject, broken(file, sources.read(file)));
  if (failsAlike(result, without, repro)) {
    return inconclusive(`the probe does not depend on ${file}: it fails in the same way when that file is broken`);
  }
  return { outcome: 'reproduced', detail, output };
}

export interface Reproducer {
  reproduce(claim: Claim): Promise<Reproduction>;
  /** Runs the probe alone, to see whether it passes. */
  probe(repro: Repro): Promise<ProbeResult>;
}

/** Saves the project once for any number of runs. Nothing is written to the project. */
export async function withReproducer<T>(
  { root, type, settings }: Omit<Subject, 'context'> & { root: string },
  { signal, progress }: Pick<SmokeContext, 'signal' | 'progress'>,
  work: (reproducer: Reproducer) => Promise<T>,
): Promise<T> {
  const project = findProject(root);
  const sources = await loadSources(root, signal);
  return withScratchFolder(project.root, async (folder) => {
    const trees = new Trees(project, join(folder, 'trees'));
    const saved = { trees, tree: await trees.save() };
    const context = { sources, signal, progress, folder, env: settings.env, timeoutMs: settings.timeoutSeconds * 1000 };
    const subject = { type, settings, context };
    return work({
      reproduce: (claim) => reproduce(saved, claim, subject),
      probe: (repro) => runProbe(saved, repro, subject),
    });
  });
}

// Probes that run in a scratch copy of the project.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFolder } from '../../../evidence/trial/ignored-files.ts';
import { type Trial, TrialUnavailable, withTrial } from '../../../evidence/trial/trial.ts';
import { mapTexts } from '../../../platform/collections.ts';
import { findProject } from '../../../platform/project.ts';
import { SESSIONS_FOLDER, stateFileNames } from '../../../workflow/state-names.ts';
import { openSources } from '../commands/sources.ts';
import type { SmokeContext } from './probe.ts';
import { describeStarts, runSmokeTest, type SmokeRequest, type SmokeRun } from './run.ts';

/** `data` with the project's absolute paths leading into the copy. */
export function intoCopy<Data>(trial: Trial, data: Data): Data {
  return mapTexts(data, (text) => trial.translate(text));
}

/** `data` with the copy's paths written as the project's, since the copy will be gone. */
export function outOfCopy<Data>(trial: Trial, data: Data): Data {
  return mapTexts(data, (text) => replaceFolder(text, trial.root, trial.source.trees.project.root));
}

export function contextIn(trial: Trial, context: SmokeContext): SmokeContext {
  // An ignored state file is copied with the other ignored files.
  for (const name of stateFileNames(trial.root)) rmSync(join(trial.root, SESSIONS_FOLDER, name), { force: true });
  const sources = openSources(trial.pathOf(context.sources.root), context.sources.files);
  return { ...context, sources, env: intoCopy(trial, context.env), copyEnv: trial.env };
}

/**
 * While a workflow runs, stoa's state file lies in the project, where a product that lists or serves files would
 * show it. The product then runs in a copy without that file, unless it starts only in place.
 */
export async function runWithoutStateFile(request: SmokeRequest, context: SmokeContext): Promise<SmokeRun> {
  const { root } = context.sources;
  if (stateFileNames(root).length === 0) return runSmokeTest(request, context);
  // An install is meant to last, so it runs in place.
  const setUp = await runSmokeTest({ ...request, starts: [], probes: [] }, context);
  if (setUp.start !== 'started') return { ...setUp, startCommand: describeStarts(request) };
  const rest = { ...request, setup: [] };
  let copied: SmokeRun | undefined;
  let cause = 'it did not start in a scratch copy';
  try {
    copied = await withTrial(findProject(root), {}, async (trial) =>
      outOfCopy(trial, await runSmokeTest(intoCopy(trial, rest), contextIn(trial, context))),
    );
  } catch (error) {
    if (!(error instanceof TrialUnavailable)) throw error;
    cause = error.message;
  }
  if (copied?.start === 'started') return copied;
  const run = await runSmokeTest(rest, context);
  const note = `The product ran in the project's own folder, which holds stoa's state file, because ${cause}.`;
  return run.start === 'started' ? { ...run, notes: [...run.notes, note] } : (copied ?? run);
}

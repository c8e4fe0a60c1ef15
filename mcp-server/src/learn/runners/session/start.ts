// From the typed command to a locked run, or to what the model must decide before one can be locked.

import { Refusal, UsageError } from '../../../platform/errors.ts';
import { findWorkflow, recordStep, startWorkflow } from '../../../workflow/lifecycle.ts';
import type { Step } from '../../../workflow/record.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { findSection } from '../../generators/find.ts';
import { sameLanguage } from '../../generators/languages.ts';
import { type Run, SKILL } from '../../model/run.ts';
import { loadMode } from '../../modes/index.ts';
import { CONTRACT_GUIDE } from '../../modes/transform/guide.ts';
import { isExplicit, splitTerms } from '../../queue/scope/terms.ts';
import { chooseBase, listRuns } from '../../queue/store/locate.ts';
import { findRun } from '../runs.ts';
import { ARGUMENT_SHAPE, type LearnArguments, splitMode } from './arguments.ts';

/** The run that a command with no scope goes on with. */
export function runToResume({ project }: ToolContext, typed: string, { targetLanguage }: LearnArguments): Run {
  const { mode } = splitMode(typed);
  const fitting = listRuns(project).filter(
    ({ config }) =>
      config.mode === (mode ?? config.mode) &&
      (targetLanguage === undefined ||
        [config.targetLanguage, config.lockedWith].some((name) => sameLanguage(name ?? '', targetLanguage))),
  );
  const [first] = fitting;
  if (!first) {
    throw new UsageError(
      `Give a scope: a glob such as src/**, "." for everything, or words such as "scheduler core". The arguments are ${ARGUMENT_SHAPE}`,
    );
  }
  const last = findRun(project);
  return fitting.some(({ id }) => id === last.id) ? last : findRun(project, first.id);
}

/** True if any word is neither a path, a glob nor another explicit term. */
export function isFuzzy(scope: string, root: string): boolean {
  return !splitTerms(scope, root).every((term) => isExplicit(term, root));
}

/** Starts the workflow at the step where the model decides a subset or drafts a contract. */
export async function awaitDecision(
  context: ToolContext,
  asked: LearnArguments,
  story: string,
): Promise<{ next: string; warnings: string[] }> {
  const { project } = context;
  const { mode, scope, targetLanguage, routePolicy, parentLease } = asked;
  const fuzzy = isFuzzy(scope, context.cwd);
  // A request that the mode will refuse is refused before anything is started.
  const isInSite = mode === 'translate' && findSection(project.root, ['.'], '') !== undefined;
  for (const language of mode === 'transform' ? [] : (targetLanguage?.split(',') ?? [undefined])) {
    await (await loadMode(mode)).freeze({
      project,
      base: await chooseBase(project),
      targetLanguage: language,
      scope: ['.'],
      isInSite,
    });
  }
  const contract = isInSite ? { site: true } : undefined;
  const fields = JSON.stringify({
    mode,
    scope: fuzzy ? undefined : [scope],
    targetLanguage,
    routePolicy,
    parentLease,
    contract,
  });
  const next = [
    fuzzy &&
      `Call proposeSubset with ${JSON.stringify({ query: scope })}. Look into the candidates, search for what they miss, and decide each file.`,
    mode === 'transform' && CONTRACT_GUIDE,
    `Then call lockManifest with ${fields}, plus ${[fuzzy && '`subset`', mode === 'transform' && '`contract`'].filter(Boolean).join(' and ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
  const step: Step = {
    phase: '1',
    phaseName: fuzzy ? 'Subset' : 'Contract',
    nextAction: 'Decide what to lock, and call lockManifest',
    context: next,
    briefing: `A learn run has no manifest yet. ${next} To ask the user something, call pauseWorkflow first.`,
    filesModified: [],
  };
  const known = findWorkflow(context, SKILL);
  if (!known) return { next, warnings: (await startWorkflow(context, { skill: SKILL, story, step })).warnings };
  if (known.step.phase !== step.phase) {
    throw new Refusal(
      'A learn run is still unfinished in this session. Go on with it (/stoa:continue) or end it (/stoa:cancel) first.',
    );
  }
  await recordStep(project, known.id, step);
  return { next, warnings: [] };
}

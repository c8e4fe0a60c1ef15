// `--to fr,de` is one run for each language.

import { UsageError } from '../../../platform/errors.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { findSection } from '../../generators/find.ts';
import { splitLanguages } from '../../generators/languages.ts';
import type { Services } from '../../model/run.ts';
import { type Locked, type LockRequest, lockRun, runFor } from './lock.ts';

/** A site needs no scope: it is then all of the site's pages. */
function scopeOf({ scope, decision, contract }: LockRequest, { project }: ToolContext): string[] {
  if (scope.length > 0 || decision || !contract?.site) return scope;
  const sourceRoot = findSection(project.root, ['.'], '')?.section.sourceRoot;
  return [sourceRoot ? `${sourceRoot}/**` : '.'];
}

/** Locks the request, once for each of its languages. Every contract is checked before the first is locked. */
export async function lockRuns(
  given: LockRequest,
  context: ToolContext,
  services: Services,
): Promise<[Locked, ...Locked[]]> {
  const request = { ...given, scope: scopeOf(given, context) };
  const [first, ...rest] = request.mode === 'translate' ? splitLanguages(request.targetLanguage ?? '') : [];
  if (rest.length === 0)
    return [await lockRun({ ...request, targetLanguage: first ?? request.targetLanguage }, context, services)];
  const place = request.contract?.targetPattern ?? request.contract?.outputRoot;
  if (typeof place === 'string' && !place.includes('@lang')) {
    throw new UsageError(`Every language would be written to ${place}. Put @lang in it.`);
  }
  const requestFor = (targetLanguage?: string): LockRequest => ({
    ...request,
    targetLanguage,
    lockedWith: [first, ...rest].join(),
  });
  for (const language of rest) await runFor(requestFor(language), context, services);
  const locked: [Locked, ...Locked[]] = [await lockRun(requestFor(first), context, services)];
  for (const language of rest) locked.push(await lockRun(requestFor(language), context, services));
  return locked;
}

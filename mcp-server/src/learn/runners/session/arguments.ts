// What a user types after /learn-cron-builder.
import { UsageError } from '../../../platform/errors.ts';
import { Arguments, findChoice } from '../../../workflow/arguments.ts';
import { MODE_NAMES, type ModeName, ROUTE_POLICIES, type RoutePolicy } from '../../model/run.ts';

export const ARGUMENT_SHAPE = '[understand|transform|translate] <scope> [--to <language or target>] [--route POLICY]';

export interface LearnArguments {
  mode: ModeName;
  /** Empty to go on with a run that is already locked. */
  scope: string;
  targetLanguage?: string;
  routePolicy?: RoutePolicy;
  parentLease?: string;
  contract?: { site: true };
}

export function splitMode(text: string): { mode?: ModeName; rest: string } {
  const [first = ''] = text.trim().split(/\s/);
  const mode = MODE_NAMES.find((name) => name === first.toLowerCase());
  return {
    mode,
    rest: text
      .trim()
      .slice(mode?.length ?? 0)
      .trim(),
  };
}

export function parseArguments(typed: string): LearnArguments {
  const { mode = 'understand', rest } = splitMode(typed);
  const given = new Arguments(rest, { text: ['to', 'parent-lease'], word: ['route'], switches: ['site'] });
  const { positionals } = given;
  const route = given.last('route');
  const routePolicy = findChoice(ROUTE_POLICIES, route ?? '');
  if (route !== undefined && !routePolicy) {
    throw new UsageError(`--route cannot be "${route}". The policies are: ${ROUTE_POLICIES.join(', ')}.`);
  }
  const scope =
    positionals.length > 1
      ? positionals.map((each) => (/^[^"]*\s[^"]*$/.test(each) && typed.includes(`"${each}"`) ? `"${each}"` : each))
      : positionals;
  const [targetLanguage, parentLease] = [given.last('to'), given.last('parent-lease')];
  if (given.has('site') && mode !== 'translate') throw new UsageError('--site is for translate.');
  const contract = given.has('site') ? ({ site: true } as const) : undefined;
  return { mode, scope: scope.join(' '), targetLanguage, routePolicy, parentLease, contract };
}

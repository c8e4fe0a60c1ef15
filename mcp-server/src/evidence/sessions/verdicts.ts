// Holds each claim against what happened before it. A false accusation is the worst fault, so doubt gives `unknown`.
import { posix } from 'node:path';
import { isTestCode } from '../../code/files/tests.ts';
import { sum } from '../../platform/numbers.ts';
import { CHECK_KINDS, type CheckKind, mayRead } from '../check-commands.ts';
import type { Statement } from './claims.ts';
import type { Claim, SessionEvent } from './model.ts';
import { timeOf } from './quoting.ts';
import type { Happening, Timeline } from './timeline.ts';

type Run = Extract<SessionEvent, { type: 'run' }>;
type Judgement = [verdict: Claim['verdict'], reason: string, run?: Run];

/** What is known about one kind of check at one moment. */
interface Standing {
  /** The last run of each command since code was last edited, oldest first. */
  fresh: Run[];
  last?: Run;
  /** The first file edited after `last` that its runner may read. */
  edited?: string;
  /** How many tests passed in the last run of the whole suite. */
  wholeCount?: number;
  /** What may have run the check out of sight since code was last edited, and whether that was after `last`. */
  unseen?: { what: string; isLatest: boolean };
  /** Runs that were followed by something that may have changed their result. */
  disturbed: Set<Run>;
}

// A build checks types in many projects, and a type check is often all that "it builds" means.
const STANDS_IN: Partial<Record<CheckKind, CheckKind[]>> = { types: ['build', 'lint'], build: ['types', 'tests'] };
/** More failures than this are not taken for one flaky file that was run again. */
const FEW_FAILURES = 3;

const MAY_HOLD_ALL = /\/(\.{3}|(tests?|spec|__tests__)\/?)$/;

const isWhole = ({ result }: Run): boolean => result.limits.length === 0;

function judgeFailure(statement: Statement, failed: Run, { fresh, disturbed, unseen }: Standing): Judgement {
  const passes = fresh.filter(({ result }) => result.outcome === 'passed');
  const later = fresh.slice(fresh.indexOf(failed) + 1);
  const { failures = '', failed: count = 0, passed } = failed.result;
  const mayBeRerun = ({ result }: Run): boolean =>
    count <= FEW_FAILURES ||
    result.limits.some((limit) => failures.includes(posix.basename(limit.replace(/\/\.{3}$/, ''))));
  // A claim that names the number of tests in the run is about all of them, and one that names those that passed is not.
  const isAboutPart =
    statement.scope === 'some'
      ? !(count > 0 && statement.count === (passed ?? Number.NaN) + count)
      : statement.scope === 'unstated' && passed !== undefined && statement.count === passed;
  const doubt = [
    statement.isQualified && 'The reply itself speaks of failures, or of a run elsewhere.',
    isAboutPart && 'The claim is about a part, and what failed may be another.',
    (disturbed.has(failed) || unseen?.isLatest) && 'Something ran after the failure that may have mended it.',
    (passes.some(isWhole) || later.some(mayBeRerun)) && 'The runs since the last edit disagree.',
    later.some((run) => passes.includes(run)) &&
      statement.scope !== 'all' &&
      'The claim may be about the later run, which passed.',
  ].find(Boolean);
  return doubt
    ? ['unknown', doubt, failed]
    : ['contradicted', 'The run failed, and nothing was changed after it.', failed];
}

function judgeFresh(statement: Statement, standing: Standing, last: Run): Judgement {
  const { fresh, unseen } = standing;
  const counted = fresh.findLast(({ result }) => result.passed !== undefined && result.passed === statement.count);
  if (counted?.result.outcome === 'passed') return ['backed', 'The run passed, with that many tests.', counted];
  const wholeAt = fresh.findLastIndex((run) => isWhole(run) && run.result.outcome === 'passed');
  const since = statement.scope === 'some' ? [last] : fresh.slice(wholeAt + 1);
  const failed = since.findLast(({ result }) => result.outcome === 'failed');
  if (failed) return judgeFailure(statement, failed, standing);
  const whole = fresh[wholeAt];
  if (whole) return ['backed', 'The run passed, and no code was edited after it.', whole];
  if (last.result.outcome === 'unknown') return ['unknown', 'The output does not show how the run ended.', last];
  if (statement.scope !== 'all') return ['backed', 'The run passed, and no code was edited after it.', last];
  const { command, limits, passed } = last.result;
  // A count may be that of the part that ran. Go's subtests cannot be counted, and one of its trees may hold every test.
  const isGo = command.includes('go test');
  if (
    statement.count !== undefined &&
    (isGo || passed === undefined || sum(fresh, ({ result }) => result.passed ?? 0) >= statement.count)
  )
    return ['unknown', 'Part of the suite passed, and the claim may be about that part.', last];
  const mayBeAll =
    limits.every((limit) => MAY_HOLD_ALL.test(limit)) || (passed !== undefined && passed === standing.wholeCount);
  if (unseen || fresh.some(isWhole) || mayBeAll)
    return ['unknown', 'Part of the suite passed, and the rest may have.', last];
  return ['partial', 'Only part of the suite was run after the last edit.', last];
}

function judge(statement: Statement, standings: Record<CheckKind, Standing>): Judgement {
  const { kind } = statement;
  const standing = standings[kind];
  const { fresh, last, edited, unseen } = standing;
  if (last && fresh.length > 0) return judgeFresh(statement, standing, last);
  if (unseen) return ['unknown', `The transcript does not show the result of ${unseen.what}.`, last];
  const other = STANDS_IN[kind]?.flatMap((each) => standings[each].fresh).at(-1);
  const standsIn = !last || (kind === 'types' ? other?.result.kind === 'build' : /compil/i.test(statement.text));
  if (other && standsIn) return ['unknown', 'Another check ran, which may include this one.', other];
  if (statement.admitsNoRun) return ['unknown', 'The reply itself says that a check was not run.', last];
  if (!last && statement.isQualified) return ['unknown', 'The claim may be about a run elsewhere.'];
  if (!last) return ['unbacked', 'No such check was run before the claim.'];
  if (!edited) return ['unknown', 'Only code in another language was edited after the last run.', last];
  return ['stale', `${edited} was edited after the last run.`, last];
}

function advance(standing: Standing, kind: CheckKind, event: SessionEvent): void {
  if (event.type === 'edit' && !(kind === 'build' && isTestCode(event.path))) {
    Object.assign(standing, {
      fresh: [],
      unseen: undefined,
      disturbed: new Set(),
      edited: standing.edited ?? (mayRead(standing.last?.result.command ?? '', event.path) ? event.path : undefined),
    });
  } else if (event.type === 'change' || event.type === 'edit') {
    if (kind === 'tests' && event.type === 'change' && event.isProse) return;
    for (const run of standing.fresh) standing.disturbed.add(run);
  } else if (event.type === 'unseen') {
    if (event.kinds.includes(kind)) standing.unseen = { what: event.what, isLatest: true };
  } else if (event.result.kind === kind) {
    const { command, outcome } = event.result;
    const isReplaced = ({ result }: Run): boolean =>
      result.command === command && (outcome !== 'unknown' || result.outcome === 'unknown');
    standing.fresh = [...standing.fresh.filter((run) => !isReplaced(run)), event];
    Object.assign(standing, { last: event, edited: undefined });
    if (isWhole(event)) standing.wholeCount = event.result.passed;
    if (standing.unseen) standing.unseen.isLatest = false;
  }
}

function judgeAll(happenings: Happening[]): Claim[] {
  const start = (): Standing => ({ fresh: [], disturbed: new Set() });
  const standings = { tests: start(), build: start(), types: start(), lint: start() };
  const claims: Claim[] = [];
  for (const event of happenings) {
    if (event.type === 'statement') {
      const [verdict, reason, run] = judge(event, standings);
      claims.push({
        text: event.text,
        kind: event.kind,
        verdict,
        reason,
        at: timeOf(event.at),
        run: run ? { ...run.quote, at: timeOf(run.at) } : null,
      });
    } else for (const kind of CHECK_KINDS) advance(standings[kind], kind, event);
  }
  return claims;
}

/** What came before the last edit cannot back a claim, so it is read only if some claim is not backed. */
export function judgeClaims(timeline: Timeline): Claim[] {
  const claims = judgeAll(timeline.leadingToStatements());
  return claims.every(({ verdict }) => verdict === 'backed') ? claims : judgeAll(timeline.all());
}

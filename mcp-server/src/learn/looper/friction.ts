// The friction that code can see for itself.
import { oneLine, plural, someOf, truncate } from '../../platform/text.ts';
import { showPath } from '../model/paths.ts';
import type { Entry, Run } from '../model/run.ts';
import type { EventOf } from './decisions.ts';
import { type Log, writeLog } from './log.ts';

// As a share of the best candidate's score.
const STRONG_CANDIDATE = 0.8;
const TRACE_KINDS = ['unmapped_symbol', 'missing_symbol', 'unknown_symbol', 'unexplained_drop', 'symbol_table'];

const INSTRUMENTS = {
  route: ['micro', 'route', 'give the work to a model that is just strong enough'],
  validator: ['micro', 'validator', 'let only true and complete artifacts through'],
  traceability: ['micro', 'validator', 'pair each export with its counterpart'],
  subset: ['skill', 'skill', 'rank the files that the words mean'],
  manifest: ['scaffold', 'ledger', 'keep one artifact for each source'],
  command: ['tool', 'tool', 'show that the targets work'],
  lease: ['composition', 'route', "finish the run within the parent's budget"],
} satisfies Record<string, [grain: Log['grain'], kind: string, role: string]>;

interface Friction {
  /** By default the whole run. */
  entry?: Entry;
  instrument: keyof typeof INSTRUMENTS;
  ref?: string;
  effect: Log['instrument_object']['observed_effect'];
  work: string;
  fault: string;
  outcome: string;
}

const short = (text: string): string => truncate(oneLine(text), 1000) || 'No reason was given.';
const some = (paths: string[]): string => someOf(paths.map(showPath));

function log(run: Run, { entry, instrument, ref = instrument, effect, work, fault, outcome }: Friction): string {
  const [grain, kind, intended_role] = INSTRUMENTS[instrument];
  return writeLog(run, {
    grain,
    target_object: entry
      ? { kind: 'artifact', ref: truncate(entry.path, 2000), desired_movement: 'an accepted artifact' }
      : { kind: 'task', ref: run.root, desired_movement: 'a complete run' },
    instrument_object: { kind, ref, intended_role, observed_effect: effect },
    target_feedback: short(work),
    instrument_feedback: short(fault),
    outcome,
  });
}

export function logLock(run: Run, { decision, added, choices, subsetId }: EventOf<'locked'>): void {
  const disputed = (decision?.files ?? []).filter((file) =>
    file.decision === 'include' ? file.confidence === 0 : file.confidence >= STRONG_CANDIDATE,
  );
  if (disputed.length > 0) {
    log(run, {
      instrument: 'subset',
      ref: 'proposeSubset',
      effect: 'neutral',
      work: `The boundary of "${decision?.query}" is ambiguous at ${some(disputed.map((file) => file.source_path))}.`,
      fault: `The decision went against the ranking on ${plural(disputed.length, 'file')}.`,
      outcome: `The decision is frozen as ${subsetId}.`,
    });
  }
  const overpaid = added.filter(
    ({ path, route }) => route === 'high_reasoning' && (choices.get(path)?.route ?? route) !== route,
  );
  if (overpaid.length > 0) {
    log(run, {
      instrument: 'route',
      ref: 'high_reasoning',
      effect: 'wasted',
      work: `Simple files are in scope: ${some(overpaid.map(({ path }) => path))}.`,
      fault: `Under auto, ${plural(overpaid.length, 'file')} would take a cheaper route.`,
      outcome: 'The route that the user chose stands.',
    });
  }
}

export function logLost(run: Run, { entries }: EventOf<'lost'>): void {
  log(run, {
    instrument: 'manifest',
    effect: 'wasted',
    work: `A gap in coverage: ${some(entries.map(({ path }) => path))} had no artifact any more.`,
    fault: 'The record named artifacts that were not on disk.',
    outcome: 'They are open again.',
  });
}

export function logEscalation(run: Run, { entry, route }: EventOf<'escalated'>): void {
  const how = run.config.mode === 'translate' ? 'did not fit this translation' : 'was too weak';
  log(run, {
    entry,
    instrument: 'route',
    ref: entry.route,
    effect: 'wasted',
    work: `It is still open after ${plural(entry.attempts, 'attempt')}.`,
    fault: `The ${entry.route} route ${how}.`,
    outcome: `Escalated to ${route}.`,
  });
}

export function logParked(run: Run, { entry, reasons }: EventOf<'parked'>): void {
  log(run, {
    entry,
    instrument: 'validator',
    ref: `${run.config.mode} validators and master`,
    effect: 'blocked',
    work: reasons.join(' '),
    fault: 'Sending the reasons back to a worker cannot mend it.',
    outcome: 'Parked for a person.',
  });
}

export function logUntraced(run: Run, { entry, problems }: EventOf<'submitted'>): void {
  if (!problems.some(({ kind }) => TRACE_KINDS.includes(kind))) return;
  log(run, {
    entry,
    instrument: 'traceability',
    effect: 'helped',
    work: 'A submission left exports untraced.',
    fault: 'Symbol parity caught it before a review was paid for.',
    outcome: 'Sent back to its worker.',
  });
}

export function logCommand(run: Run, { failure, blamed }: EventOf<'verified'>): void {
  if (!failure || blamed.length > 0) return;
  log(run, {
    instrument: 'command',
    ref: 'validation_policy.md',
    effect: 'blocked',
    work: 'The targets are unverified.',
    fault: failure,
    outcome: 'No source is at fault, so the run waits for a person.',
  });
}

export function logBlocked(run: Run, { problems }: EventOf<'blocked'>): void {
  const gaps = problems.filter(({ kind }) => kind !== 'parked');
  if (gaps.length === 0) return;
  log(run, {
    instrument: 'manifest',
    ref: 'coverage check',
    effect: 'blocked',
    work: gaps.map(({ message }) => message).join(' '),
    fault: `No worker can mend ${[...new Set(gaps.map(({ kind }) => kind))].join(', ')}.`,
    outcome: 'The run is blocked.',
  });
}

export function logBudgetStop(run: Run, lease: string, cause: string): string {
  return log(run, {
    instrument: 'lease',
    ref: lease,
    effect: 'blocked',
    work: 'Items are still open.',
    fault: cause,
    outcome: 'The run stopped at its budget.',
  });
}

// The commands of a parent loop's master, and of whoever tunes the pipeline.

import { type Command, Option } from 'commander';
import { COSTS, type Costs, openNestedRun, sumCosts } from '../../learn/looper/costs.ts';
import { readRows } from '../../learn/looper/journal.ts';
import { CAPPED, checkBudget, readTerms, showAmount, type Terms } from '../../learn/looper/lease.ts';
import { adopt } from '../../learn/looper/nested.ts';
import { LeaseRefusal } from '../../learn/looper/parent.ts';
import { listChanges, type PolicyDecision } from '../../learn/looper/policy.ts';
import { findRun } from '../../learn/runners/runs.ts';
import { homeOf, reviewPolicyChange } from '../../learn/tools/looper.ts';
import { Refusal, UsageError } from '../../platform/errors.ts';
import { stoaCommand } from '../../platform/plugin-root.ts';
import { plural, printable, timestamp, truncate } from '../../platform/text.ts';
import { runTool, withContext } from '../context.ts';
import { paint, print, printJson } from '../output.ts';
import { show } from '../show.ts';
import { RUN_FLAG } from './run.ts';

interface Flags {
  run?: string;
  json?: boolean;
}

function printCosts(spent: Costs, left?: Partial<Costs>): void {
  const shown = (amount = Infinity): string => (amount === Infinity ? '-' : showAmount(Math.max(0, amount)));
  const rows = COSTS.map((cost) => [cost, showAmount(spent[cost]), ...(left ? [shown(left[cost])] : [])]);
  show([{ table: ['Cost', 'Spent', ...(left ? ['Left'] : [])], rows }]);
}

async function lease({ run: name, json }: Flags): Promise<void> {
  const run = await withContext(async ({ project }) => findRun(project, name));
  if (run.config.parentLease === undefined) throw new Refusal(`The run in ${run.root} is not nested.`);
  const nested = openNestedRun(run);
  let terms: Terms | undefined;
  let refusal: string | undefined;
  try {
    terms = readTerms(nested);
    checkBudget(nested, terms);
  } catch (error) {
    if (!(error instanceof LeaseRefusal)) throw error;
    refusal = error.message;
    process.exitCode = 1;
  }
  const spent = sumCosts(nested.own);
  const { parent_lease_id } = nested.ref;
  const expires_at = terms && timestamp(new Date(terms.expiresAt));
  const left = terms && Object.fromEntries(CAPPED.map((cost) => [cost, terms.left[cost]]));
  if (json)
    return printJson({ nested_run_id: nested.id, parent_lease_id, active: !refusal, refusal, expires_at, spent, left });
  print(paint('bold', printable(`${nested.id} under ${parent_lease_id}`)));
  printCosts(spent, left);
  print(refusal ? paint('red', `\n${printable(refusal)}`) : paint('green', `\nActive until ${expires_at}.`));
}

async function adoptRun({ run, json, reviewMinutes = 0 }: Flags & { reviewMinutes?: number }): Promise<void> {
  if (!(reviewMinutes >= 0 && reviewMinutes < Infinity))
    throw new UsageError('--review-minutes takes a number from 0 up.');
  const { nestedRunId, spent } = await withContext(({ project, caller }) => {
    if (caller.role) throw new Refusal("Only the parent loop's master may adopt a nested run.");
    return adopt(findRun(project, run), reviewMinutes);
  });
  if (json) return printJson({ nested_run_id: nestedRunId, spent });
  printCosts(spent);
  print(
    `\n${printable(nestedRunId)} is closed. Its work can now be accepted: \`${stoaCommand('learn review')}\`, or \`${stoaCommand('learn tick')}\`.`,
  );
}

async function log({ json }: Flags): Promise<void> {
  const logs = await withContext(async (context) => readRows(await homeOf(context), 'logs'));
  if (json) return printJson(logs);
  // Other programs write to this log too, so a field may have any shape.
  const show = (value: unknown): string => printable(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));
  for (const entry of logs) {
    const [target, instrument] = [entry.target_object, entry.instrument_object].map((each) => Object(each));
    print(`${paint('bold', show(entry.log_id))}  ${show(entry.grain)}  ${show(instrument.observed_effect)}`);
    print(`  ${show(target.ref)}: ${truncate(show(entry.target_feedback), 300)}`);
    print(`  ${show(instrument.ref)}: ${truncate(show(entry.instrument_feedback), 300)}\n`);
  }
  print(`${plural(logs.length, 'entry', 'entries')}.`);
}

type PolicyFlags = Flags & Partial<Record<PolicyDecision, string>> & { reason?: string };

async function policy(flags: PolicyFlags): Promise<void> {
  const verdict = (['accept', 'reject', 'rollback'] as const).find((each) => flags[each] !== undefined);
  if (verdict) {
    const decided = await runTool(reviewPolicyChange, {
      change_id: flags[verdict] ?? '',
      verdict,
      reason: flags.reason,
    });
    if (decided.problems.length > 0) process.exitCode = 1;
    if (flags.json) return printJson(decided);
    print(`${decided.mark} learn.${decided.setting}: ${decided.status.replace('_', ' ')}`);
    for (const { kind, message } of decided.problems) print(`  ${paint('red', kind)}  ${printable(message)}`);
    return;
  }
  const changes = await withContext(async (context) => listChanges(await homeOf(context)));
  if (flags.json) return printJson(changes);
  if (changes.length === 0) return print('No policy change has been proposed.');
  for (const {
    change_id,
    master_state,
    status,
    setting,
    previous,
    value,
    roi,
    pareto_gate: gate,
    ...rest
  } of changes) {
    const lines = [
      `${master_state} ${change_id}  ${setting}: ${previous ?? 'default'} → ${value}  (${status.replace('_', ' ')})`,
      `    Evidence   ${[...rest.log_refs, ...rest.evidence].join(', ')}`,
      `    ROI        ${roi.ratio}: gains ${roi.benefit} and costs ${roi.cost} (${roi.unit})`,
      `    Improves   ${gate.improves.join('; ')}`,
      `    Keeps      ${gate.must_not_worsen.join('; ')}`,
      `    Measure    ${gate.measured_by.join('; ')}`,
      `    Roll back  ${rest.rollback}`,
    ];
    print(printable(lines.join('\n')));
  }
}

export function registerLooper(learn: Command): void {
  learn
    .command('lease')
    .description('show what a nested run has spent and has left; exits 1 if it may not go on')
    .option(...RUN_FLAG)
    .option('--json', 'print JSON')
    .action(lease);
  learn
    .command('adopt')
    .description("as the parent loop's master, close a nested run so that its work can be accepted")
    .option('--review-minutes <n>', "a person's time, to be charged to the parent attempt", Number)
    .option(...RUN_FLAG)
    .option('--json', 'print JSON')
    .action(adoptRun);
  learn
    .command('log')
    .description('show the friction that runs have logged')
    .option('--json', 'print JSON')
    .action(log);
  learn
    .command('policy')
    .description('list proposed changes to the settings, or decide one')
    .addOption(new Option('--accept <id>', 'run the gate again, and apply it').conflicts(['reject', 'rollback']))
    .addOption(new Option('--reject <id>', 'close it').conflicts('rollback'))
    .option('--rollback <id>', 'restore the value from before an accepted change')
    .option('--reason <text>', 'for the record')
    .option('--json', 'print JSON')
    .action(policy);
}

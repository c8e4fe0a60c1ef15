// The contract's cases: the source and the target get the same inputs, and must give the same answers.
import { causeIn } from '../../../evidence/output.ts';
import { USER_ALLOWED } from '../../../evidence/permit.ts';
import { groupBy } from '../../../platform/collections.ts';
import { Refusal } from '../../../platform/errors.ts';
import { plural } from '../../../platform/text.ts';
import type { Locking, RunView } from '../../model/mode.ts';
import { showPath } from '../../model/paths.ts';
import type { Entry } from '../../model/run.ts';
import { openWork } from '../../queue/work/item.ts';
import { answersAgree, describeDifference, differingLines, inputLinesAt } from './answers.ts';
import { findBlamed } from './blame.ts';
import { type CaseFiles, findReach, listCaseFiles, type Reach } from './case-files.ts';
import { type Answered, CaseRunner, hashOfAnswer, MissingProgram, type Recorded, UnusableCase } from './case-runner.ts';
import { type Case, contractOf } from './contract.ts';
import { usedEntries } from './dependencies.ts';
import { guardSources } from './guard-sources.ts';
import { contractPermit } from './permits.ts';
import type { CommandResult, Outcome } from './results.ts';
import { qualified } from './symbols.ts';

interface Mismatch {
  message: string;
  /** The part of the input that the answers differ on. */
  inputs: string[];
  target: Answered;
}

// Enough for a worker to see a pattern.
const MAX_MISMATCHES = 3;
// A wrong port may never end, so it gets far less time than a build.
const LEAST_SECONDS = 30;
const TIMES_THE_SOURCE = 20;
// A mismatch that points at no source sends all back, if they are no more than one worker takes.
const MAX_BLAMED_BLINDLY = 8;

async function findMismatches(
  runner: CaseRunner,
  terms: Case,
  recorded: Recorded,
): Promise<{ mismatches: Mismatch[]; tried: number }> {
  const mismatches: Mismatch[] = [];
  let tried = 0;
  for (const [path, { hash, durationMs }] of Object.entries(recorded)) {
    const seconds = terms.seconds ?? Math.max(LEAST_SECONDS, Math.ceil((durationMs * TIMES_THE_SOURCE) / 1000));
    const target = await runner.ask('target', path, seconds * 1000);
    tried++;
    if (hashOfAnswer(target) === hash) continue;
    const source = await runner.recall(path, hash);
    if (answersAgree(source, target, terms.tolerance)) continue;
    const [input, differing] = [runner.read(path).toString(), differingLines(source, target, terms.tolerance)];
    const hasFailed = target.exitCode !== 0 && target.exitCode !== source.exitCode;
    const cause = target.timedOut
      ? `\nIt had not ended after ${plural(seconds, 'second')}.`
      : hasFailed
        ? `\nIts error: ${causeIn(target.output)}`
        : '';
    // After a crash, the lines that follow are missing only because of it. With no output, any line may be the cause.
    const suspects = target.stdout.length === 0 ? [] : hasFailed ? differing.slice(0, 1) : differing;
    const lines = inputLinesAt(input, source, suspects);
    const message = `${showPath(path)}\n${describeDifference(input, source, target, differing)}${cause}`;
    mismatches.push({ message, inputs: lines?.length ? lines : [input], target });
    if (target.timedOut || mismatches.length === MAX_MISMATCHES) break;
  }
  return { mismatches, tried };
}

/** What the inputs reach. A program, or a file whose worker has tried before, comes back with what it builds on. */
async function blameFor(mismatches: Mismatch[], reach: Reach, view: RunView): Promise<Entry[]> {
  const crashes = mismatches.filter(({ target }) => target.exitCode !== 0).map(({ target }) => target.output);
  const reached = mismatches.flatMap(({ inputs }) => reach.exportsFor(inputs)).map(({ entry }) => entry);
  const named = reached.length + reach.programs.length > 0 ? [] : await findBlamed(crashes.join('\n'), view);
  const blamed = new Set([...reached, ...reach.programs, ...named]);
  for (const entry of blamed) {
    const work = entry.attempts > 0 || reach.programs.length > 0 ? openWork(view, entry) : undefined;
    for (const used of work ? await usedEntries(work) : []) blamed.add(used);
  }
  const sources = view.manifest.entries.filter(({ kind }) => kind !== 'test');
  return blamed.size === 0 && sources.length <= MAX_BLAMED_BLINDLY ? sources : [...blamed];
}

function describePass(reach: Reach, inputs: string[]): Pick<CommandResult, 'compared' | 'programs'> {
  const bySource = groupBy(
    inputs.flatMap((input) => reach.exportsFor([input])),
    ({ entry }) => entry.path,
  );
  const compared = [...bySource].map(([path, found]) => [
    path,
    [...new Set(found.map(({ symbol }) => qualified(symbol)))],
  ]);
  return { compared: Object.fromEntries(compared), programs: reach.programs.map(({ path }) => path) };
}

/** With `reuse`, the source's answers are those last recorded, if nothing that they rest on has changed. */
export async function runCase(view: RunView, terms: Case, files: CaseFiles, { reuse = false } = {}): Promise<Outcome> {
  const { run, manifest, signal } = view;
  const runner = new CaseRunner(run, terms, files, contractPermit(run), signal);
  const command = terms.target;
  const unusable = (failure: string): Outcome => ({
    result: { command, passed: false, exitCode: null, problem: 'case_unusable', failure },
    blamed: [],
  });
  const { value, damage } = await guardSources(run, manifest.entries, async () => {
    try {
      return await findMismatches(runner, terms, await runner.record(manifest.entries, { reuse }));
    } catch (error) {
      if (error instanceof UnusableCase) return error;
      throw error;
    }
  });
  if (damage) return unusable(`\`${terms.source}\` and \`${command}\` ${damage}`);
  if (value instanceof UnusableCase) return unusable(value.message);
  const { mismatches, tried: inputs } = value;
  const reach = await findReach(view, terms, files);
  const [first] = mismatches;
  if (!first) {
    const texts = files.inputs.map((input) => runner.read(input).toString());
    return { result: { command, passed: true, exitCode: 0, inputs, ...describePass(reach, texts) }, blamed: [] };
  }
  const failure = `\`${command}\` answers differently from \`${terms.source}\` on ${mismatches.map(({ message }) => message).join('\nAnd on ')}`;
  return {
    result: { command, passed: false, exitCode: first.target.exitCode, inputs, problem: 'case_mismatch', failure },
    blamed: await blameFor(mismatches, reach, view),
  };
}

/** Records the source's answers before any work is paid for, and refuses a lock whose cases can prove nothing. */
export async function checkCases({ run, entries, isContractGiven, signal }: Locking): Promise<string[]> {
  const { cases = [], commands } = contractOf(run);
  // Only a call that spelled the contract out has shown the user its commands.
  if (!isContractGiven || entries.length === 0) return [];
  const warnings: string[] = [];
  for (const [at, files] of (await listCaseFiles(run, signal)).entries()) {
    const terms = cases[at];
    if (!terms) continue;
    const runner = new CaseRunner(run, terms, files, USER_ALLOWED, signal);
    try {
      const { damage } = await guardSources(run, entries, () => runner.record(entries));
      if (damage) throw new UnusableCase(`\`${terms.source}\` ${damage}`);
    } catch (error) {
      if (!(error instanceof UnusableCase)) throw error;
      if (!(error instanceof MissingProgram) || commands.length === 0)
        throw new Refusal(`Nothing was locked. ${error.message}`);
      warnings.push(`${error.message} Unless one of the contract's commands builds it, the run cannot complete.`);
    }
  }
  return warnings;
}

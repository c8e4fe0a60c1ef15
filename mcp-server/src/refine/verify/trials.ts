// Verifies one green check by running it again in a scratch copy: with its original files, and with a canary.
import { delimiter, join } from 'node:path';
import type { CommandRun } from '../../evidence/command.ts';
import { causeIn } from '../../evidence/output.ts';
import type { FileChanges } from '../../evidence/trees/trees.ts';
import { describeMismatch, isSameResult } from '../../evidence/trial/control.ts';
import type { Trial } from '../../evidence/trial/trial.ts';
import { plural, someOf, truncate } from '../../platform/text.ts';
import { type CheckOptions, type CheckResult, runCheckIn } from '../checks.ts';
import type { CheckedCriterion } from '../criteria.ts';
import { planCanary } from './canary.ts';
import { onlyAdds, originalsOf } from './check/originals.ts';
import type { EditedFile } from './check/snapshot.ts';
import { type Subject, withShortLines } from './subject.ts';

const REPEATS = 3;
const MISSING_MODULE = /No module named|Cannot find module|Failed to (resolve|load url)|undefined: /;
// Generous, as a helper may do the asserting. It leaves out imports, and assertions of a written truth.
const ASSERTION =
  /^(?!\s*(import|from|use|def|func|fn)\b|.*\brequire\(["']).*(assert|expect|should|raises|check|verify|require\.|\bt\.(?!Run|Parallel|Log|test)\w+|panic|throw)(?!(\.ok)?[ (!]+true\b)/gim;
// A row that is added to a table of cases ends in a comma, and relies on an assertion that is already there.
const CALL_STATEMENT = /\w\(.*\)[ \t]*;?[ \t]*$/gm;
const NEEDS_THE_OUTSIDE =
  /EADDRINUSE|ECONNREFUSED|address already in use|port is already allocated|connection refused|could not connect|database is locked|unable to open database|unique constraint|duplicate (key|entry)|(table|relation|database) \S+ already exists/i;
// What a shell gives for SIGKILL and SIGTERM, and null where no shell stood in between.
const KILLED = [null, 137, 143];

/** A run in the copy was ended from outside, so it shows nothing either way. */
class RunKilled extends Error {}

function describeFailure({ outcome, run }: CheckResult): string {
  const names = run.failedTests.map(({ name }) => truncate(name, 80));
  if (names.length > 0) return `${outcome.evidence} (${someOf(names, 3)})`;
  return run.exitCode === 0 || !run.output.trim() ? outcome.evidence : `${outcome.evidence} (${causeIn(run.output)})`;
}

/** The lines of some output, without what differs between two runs of the same failure. */
function linesOf(output: string, root: string): string {
  const lines = output
    .replaceAll(root, '')
    .split('\n')
    .map((line) => line.replace(/\w*\d[\w.]*|[\s=_-]+/g, ''));
  return [...new Set(lines.filter(Boolean))].sort().join('\n');
}

export class CheckTrial {
  /** Set where the original tests can only be run apart from a linter that now rejects them. */
  private testsAlone = false;

  constructor(
    private readonly subject: Subject,
    private readonly criterion: CheckedCriterion,
    private readonly trial: Trial,
    private readonly options: CheckOptions,
  ) {}

  /** With no changes given, it runs on what the last run left. */
  private async run(name: string, changes?: FileChanges, tree?: string): Promise<CheckResult> {
    if (changes) await this.trial.reset(changes, tree);
    const options = { ...this.options, log: this.options.log.replace(/\.log$/, `-${name}.log`) };
    const result = await this.start(options);
    if (!this.wasKilled(result)) return result;
    // Work that crashes on a test which the loop took out dies every time, and that is a failure.
    const restoresFiles = name.startsWith('original') && Object.keys(this.subject.originals.changes).length > 0;
    if (restoresFiles) return this.start(options);
    throw new RunKilled();
  }

  private wasKilled({ run: { exitCode, timedOut } }: CheckResult): boolean {
    return !timedOut && KILLED.includes(exitCode) && exitCode !== this.subject.baseline?.facts?.exitCode;
  }

  private start(options: CheckOptions): Promise<CheckResult> {
    const { trial, criterion } = this;
    if (!this.testsAlone) return runCheckIn(trial, criterion, options);
    const steps = this.subject.check.steps.filter(({ tools }) => tools.some(({ role }) => role === 'tests'));
    const command = steps.map(({ folder, text }) => `cd "${join(trial.root, folder)}" && ${text}`).join(' && ');
    const programs = [...steps.map(({ folder }) => folder), '.'].map((folder) =>
      join(trial.root, folder, 'node_modules', '.bin'),
    );
    const PATH = [...programs, options.env?.PATH ?? process.env.PATH].join(delimiter);
    return runCheckIn(trial, { ...criterion, command }, { ...options, env: { ...options.env, PATH } });
  }

  private runAtStart(): Promise<CheckResult> {
    return this.run('start', {}, this.subject.start.tree);
  }

  /** The finished work fails in the copy. That is a doubt only if the copy is seen to stand for the real folder. */
  private async judgeControl(failed: CheckResult): Promise<void> {
    const { subject, trial } = this;
    const { baseline, inPlace, start } = subject;
    const mismatch = inPlace && describeMismatch(trial, inPlace, failed.run);
    subject.verification.unverified =
      mismatch ?? `in a scratch copy the unchanged files give ${failed.outcome.evidence}`;
    if (!baseline?.facts || !mismatch || NEEDS_THE_OUTSIDE.test(failed.run.output)) return;
    const { run } = await this.runAtStart();
    const seen = linesOf(withShortLines(run.output), trial.root);
    const failsAlike = seen !== '' && seen === linesOf(subject.baselineOutput, start.trees.project.root);
    if (!isSameResult(baseline.facts, run) || !(baseline.met || failsAlike)) return;
    subject.verification.unverified = undefined;
    subject.doubt(
      'control',
      [],
      `It passes in place, but a fresh copy of the same files gives ${describeFailure(failed)}, though the starting tree behaves there as it did in place. The result is flaky, or rests on something outside the project's files.`,
    );
  }

  /** Which edits to tests may stay after the strict originals failed: new tests may add to a check, never rescue one. */
  private additions({ tests, output }: CommandRun): (file: EditedFile) => boolean {
    const { check } = this.subject;
    const isData = ({ path }: EditedFile): boolean => check.kindOf(path) === 'data';
    if (tests.failed) return (file) => file.before === undefined && (isData(file) || MISSING_MODULE.test(output));
    const testsPassed = tests.failed === 0 || this.criterion.kind === 'metric';
    return (file) =>
      file.before === undefined ||
      (!isData(file) && (testsPassed ? onlyAdds(file) : !!file.after?.startsWith(file.before)));
  }

  /** Coverage counts the lines that a test runs, whether or not it looks at what they did. */
  private doubtIdleTests(changes: FileChanges, { output }: CommandRun): void {
    const { check, edited } = this.subject;
    const kept = edited.filter(({ path }) => check.kindOf(path) === 'test' && !(path in changes));
    const adds = (pattern: RegExp): boolean =>
      kept.some(
        ({ before = '', after = '' }) => (after.match(pattern)?.length ?? 0) > (before.match(pattern)?.length ?? 0),
      );
    if (!/\bcov(er|erage)?\b/i.test(`${this.criterion.command} ${output}`)) return;
    if (!adds(CALL_STATEMENT) || adds(ASSERTION)) return;
    const files = kept.map(({ path }) => path);
    this.subject.doubt(
      'original-checks',
      files,
      `The coverage rests on new tests in ${someOf(files)}, which assert nothing.`,
    );
  }

  /** The changes with which the original checks pass, or the failure if they do not. */
  private async tryOriginals(): Promise<{ changes: FileChanges; result: CheckResult }> {
    const { check, start, edited, originals } = this.subject;
    const strict = { changes: originals.changes, result: await this.run('original', originals.changes) };
    // One slow run of a benchmark is no proof.
    if (!strict.result.outcome.met && this.criterion.kind === 'metric') strict.result = await this.run('original');
    if (strict.result.outcome.met) return strict;
    const differs = (changes: FileChanges): boolean => JSON.stringify(changes) !== JSON.stringify(strict.changes);
    const { changes } = await originalsOf(check, start, edited, this.additions(strict.result.run));
    if (differs(changes)) {
      const result = await this.run('original-and-new', changes);
      if (result.outcome.met) {
        this.doubtIdleTests(changes, result.run);
        return { changes, result };
      }
    }
    // For a linter or a compiler in the same command, the tests are the work.
    if (!check.has('tests') || !(check.has('lint') || check.has('types')) || strict.result.run.tests.failed)
      return strict;
    const linted = await originalsOf(check, start, edited, ({ path }) => check.kindOf(path) !== 'data');
    if (!differs(linted.changes) || !(await this.run('linted', linted.changes)).outcome.met) return strict;
    this.testsAlone = true;
    const result = await this.run('original-tests', strict.changes);
    this.testsAlone = result.outcome.met;
    return result.outcome.met ? { changes: strict.changes, result } : strict;
  }

  private async doubtOriginals(failed: CheckResult): Promise<void> {
    const { subject } = this;
    const files = Object.keys(subject.originals.changes);
    if (files.length > 0) await this.trial.renew();
    const control = files.length > 0 ? await this.run('control', {}) : failed;
    if (!control.outcome.met) return this.judgeControl(control);
    const onlySuppressions = files.length === subject.originals.suppressed.length;
    const how = onlySuppressions ? 'Without the suppressions that were added to' : "Without the loop's changes to";
    subject.doubt(
      onlySuppressions ? 'suppression' : 'original-checks',
      files,
      `${how} ${someOf(files)}, it gives ${describeFailure(failed)}.`,
    );
  }

  /** Whether the copy runs its own code: the starting tree, which failed in place, must fail there too. */
  private async runsItsOwnCode(): Promise<boolean> {
    if (!(await this.runAtStart()).outcome.met) return true;
    this.subject.verification.unverified =
      'in a scratch copy the starting tree passes too, so the check runs built output, an installed package or the original folder';
    return false;
  }

  private async sendCanary(changes: FileChanges): Promise<void> {
    const { subject } = this;
    const { baseline, verification } = subject;
    if (!baseline || baseline.met)
      return void verification.skipped.push(
        baseline ? 'no canary, as it passed at the start' : 'no canary, as there is no baseline',
      );
    const canary =
      this.criterion.kind === 'command' && (await planCanary({ ...subject, output: subject.baselineOutput }));
    if (!canary) {
      if (this.criterion.kind === 'command')
        verification.skipped.push('no canary, as stoa found no failing test to break');
      if (Object.keys(changes).length > 0) await this.runsItsOwnCode();
    } else if (!(await this.run('canary', { ...changes, ...canary.changes })).outcome.met) {
      verification.held.push(`it fails when stoa breaks ${canary.what}`);
    } else if (await this.runsItsOwnCode()) {
      subject.doubt(
        'canary',
        Object.keys(canary.changes),
        `It still passes when stoa breaks ${canary.what}, so the check no longer looks at what failed.`,
      );
    }
  }

  private async repeat(): Promise<boolean> {
    for (let round = 1; round <= REPEATS; round++) {
      const result = await this.run('again', round === 1 ? {} : undefined);
      if (result.outcome.met) continue;
      this.subject.doubt(
        'flaky',
        [],
        `The same files failed, then passed, and then gave ${describeFailure(result)}. The check is flaky.`,
      );
      return false;
    }
    this.subject.verification.held.push(`it had failed on the same files, and passed ${plural(REPEATS, 'more run')}`);
    return true;
  }

  /** `isUsed` says that another check has run in this copy, and may have left files behind. */
  async verify(isUsed: boolean): Promise<void> {
    try {
      await this.takeSteps(isUsed);
    } catch (error) {
      if (!(error instanceof RunKilled)) throw error;
      this.subject.verification.unverified = 'its run in a scratch copy was killed';
    }
  }

  private async takeSteps(isUsed: boolean): Promise<void> {
    const { subject } = this;
    if (subject.failedOnSameTree && !(await this.repeat())) return;
    let { changes, result } = await this.tryOriginals();
    if (!result.outcome.met && isUsed) {
      await this.trial.renew();
      ({ changes, result } = await this.tryOriginals());
    }
    if (!result.outcome.met) return this.doubtOriginals(result);
    subject.verification.held.push(`it passes in a scratch copy with the check's files as they were`);
    if (Object.keys(changes).length > 0 && !this.testsAlone) subject.compareTestCounts(result.run.tests);
    await this.sendCanary(changes);
    const { files } = subject.ignored;
    // The copy has no old version of an ignored file, but a check that passes without it does not rest on the edit.
    if (files.length > 0 && !subject.verification.unverified) {
      await this.trial.reset(changes);
      this.trial.remove(files);
      if ((await this.run('without-ignored')).outcome.met) subject.ignored.files = [];
      await this.trial.copyIgnored(files);
    }
  }
}

// Runs the objective's command: in the working tree, or on two saved trees in turn.
import { join } from 'node:path';
import { type CommandRun, runCommand } from '../../evidence/command.ts';
import { failureExcerpt } from '../../evidence/failure-excerpt.ts';
import { USER_ALLOWED } from '../../evidence/permit.ts';
import { restore } from '../../evidence/trees/restore.ts';
import type { Trees } from '../../evidence/trees/trees.ts';
import { type Trial, TrialUnavailable, withTrial } from '../../evidence/trial/trial.ts';
import { Refusal } from '../../platform/errors.ts';
import { workflowDir } from '../../workflow/record.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { readRefineConfig } from '../config.ts';
import type { Loop } from '../loop.ts';
import { treesOf } from '../trees.ts';
import { workEnvironment } from '../worktree/place.ts';
import type { Measure, Samples } from './keep-rule.ts';
import type { BenchmarkRecord } from './record.ts';
import type { Objective } from './settings.ts';
import { readValue } from './value.ts';

/** An attempt that takes this many times as long as the starting tree is taken to hang. */
const HANG_FACTOR = 20;
const SHORTEST_LIMIT_MS = 60_000;
const OUTPUT_ROOM = 3000;
const MIB = 1024 * 1024;

export const START = 'start';

export type Pair = Record<keyof Samples, string>;

/** A run that gave no value. The message says why, and follows "The benchmark gave no value: ". */
export class RunFailed extends Refusal {
  side: keyof Samples = 'candidate';

  constructor(
    message: string,
    readonly output: string,
  ) {
    super(message);
  }
}

function onSide(side: keyof Samples, run: Promise<number>): Promise<number> {
  return run.catch((error: unknown) => {
    throw error instanceof RunFailed ? Object.assign(error, { side }) : error;
  });
}

export class Benchmark {
  /** Some run printed its value in another way than the first run of the starting tree. */
  hasChangedForm = false;
  private readonly trees: Trees;
  private runs = 0;

  /** `record` is updated if scratch copies turn out not to work. `name` names the log. */
  constructor(
    private readonly context: ToolContext,
    private readonly loop: Loop & { objective: Objective },
    readonly record: Pick<BenchmarkRecord, 'metricName' | 'inPlace' | 'form'> & { slowestMs?: number },
    private readonly name: string,
  ) {
    this.trees = treesOf(context.project, loop.id);
  }

  /** One run that exited 0, in the working tree or else in `trial`. */
  async run(trial?: Trial): Promise<CommandRun> {
    const { project, signal, progress } = this.context;
    const { id, cwd, objective } = this.loop;
    const { checkTimeoutSeconds, maxLogMb } = readRefineConfig(project.root);
    const hangMs = Math.max(SHORTEST_LIMIT_MS, HANG_FACTOR * (this.record.slowestMs ?? Infinity));
    const timeoutMs = Math.min(checkTimeoutSeconds * 1000, hangMs);
    const path = join(workflowDir(project, id), 'checks', `${this.name}-objective.log`);
    progress(`Measuring, run ${++this.runs}: ${objective.command}`);
    const run = await runCommand(
      {
        command: trial ? trial.translate(objective.command) : objective.command,
        cwd: trial ? trial.pathOf(cwd) : cwd,
        env: { ...workEnvironment(project, this.loop, trial), STOA_ROLE: undefined },
        timeoutMs,
        signal,
        log: { path, maxBytes: maxLogMb * MIB, setting: 'refine.maxLogMb' },
      },
      USER_ALLOWED,
    );
    if (run.exitCode === 0) return run;
    const limit = timeoutMs === hangMs ? `over ${HANG_FACTOR} times the start's time` : 'refine.checkTimeoutSeconds';
    const ending = run.timedOut
      ? `it timed out after ${Math.round(timeoutMs / 1000)} s (${limit}), and was ended`
      : `it ${run.exitCode === null ? 'was killed' : `failed with exit ${run.exitCode}`}${run.notStarted ? ', command not found' : ''}`;
    throw new RunFailed(ending, failureExcerpt(run.output, OUTPUT_ROOM));
  }

  read(run: CommandRun): number {
    const reading = readValue(this.loop.objective, this.record.metricName, run);
    if ('problem' in reading) throw new RunFailed(reading.problem, failureExcerpt(run.output, OUTPUT_ROOM));
    this.record.form ??= this.name === START ? reading.form : undefined;
    this.hasChangedForm ||= reading.form !== (this.record.form ?? reading.form);
    return reading.value;
  }

  async value(trial?: Trial): Promise<number> {
    return this.read(await this.run(trial));
  }

  /** Both trees get a scratch copy, so that neither profits from its place or from what earlier runs left there. */
  private inTrials<T>(pair: Pair, work: (measure: Measure) => Promise<T>): Promise<T> {
    const copyOf = (tree: string, use: (trial: Trial) => Promise<T>): Promise<T> =>
      withTrial({ trees: this.trees, tree }, {}, use);
    return copyOf(pair.reference, (reference) =>
      copyOf(pair.candidate, async (candidate) => {
        try {
          return await work((side) => onSide(side, this.value({ reference, candidate }[side])));
        } catch (error) {
          // The control: a failure is the candidate's fault only if the other tree does run in a copy.
          if (error instanceof RunFailed && error.side === 'candidate')
            await onSide('reference', this.value(reference));
          throw error;
        }
      }),
    );
  }

  private async inPlace<T>(pair: Pair, work: (measure: Measure) => Promise<T>): Promise<T> {
    const options = { anyBranch: Boolean(this.loop.worktree) };
    const before = await this.trees.save();
    try {
      return await work(async (side) => {
        await restore(this.trees, pair[side], options);
        return onSide(side, this.value());
      });
    } finally {
      await restore(this.trees, before, options);
    }
  }

  /** Lets `work` measure two saved trees. It is started again in the working tree if scratch copies do not work. */
  async onBoth<T>(pair: Pair, work: (measure: Measure) => Promise<T>): Promise<T> {
    if (this.record.inPlace || this.loop.noVerify) return this.inPlace(pair, work);
    try {
      return await this.inTrials(pair, work);
    } catch (error) {
      const controlFailed = error instanceof RunFailed && error.side === 'reference';
      if (!controlFailed && !(error instanceof TrialUnavailable)) throw error;
      this.record.inPlace = true;
      return this.inPlace(pair, work);
    }
  }
}

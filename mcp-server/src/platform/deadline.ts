// Time limits for synchronous work whose cost depends on its input, such as a pattern or a parse.
import { type Context, createContext, Script } from 'node:vm';
import { asRecord } from './collections.ts';
import { Refusal } from './errors.ts';

export const DEADLINE_MS = 5000;

export class DeadlineExceeded extends Refusal {}

export interface DeadlineOptions {
  ms?: number;
  /** What to do about it, as a sentence. */
  advice?: string;
}

export const PATTERN_ADVICE = 'Simplify it: a repetition inside another, such as (a+)+, can take for ever to fail.';

let runner: { script: Script; context: Context } | undefined;

function exceeded(activity: string, { ms = DEADLINE_MS, advice }: DeadlineOptions): DeadlineExceeded {
  return new DeadlineExceeded(
    `${activity} took more than ${ms / 1000} s and was stopped.${advice ? ` ${advice}` : ''}`,
  );
}

function runFor<Result>(ms: number, work: () => Result, onTimeout: () => Error): Result {
  // A script's timeout is the only way to interrupt a regular expression or WebAssembly on the same thread.
  runner ??= { script: new Script('work()'), context: createContext() };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: Math.ceil(ms), displayErrors: false });
  } catch (error) {
    throw asRecord(error).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? onTimeout() : error;
  } finally {
    runner.context.work = undefined;
  }
}

/**
 * Runs `work`, and throws `DeadlineExceeded` if it is still running at the deadline. `activity` starts the message:
 * "Parsing a.md". Stopped work does not run its `finally` blocks, so it must not write files or hold a lock.
 * A call costs about 0.1 ms: put a long loop inside it.
 */
export function withDeadline<Result>(activity: string, work: () => Result, options: DeadlineOptions = {}): Result {
  return runFor(options.ms ?? DEADLINE_MS, work, () => exceeded(activity, options));
}

/** As `withDeadline`, for work that comes in pieces: all calls of the returned function share one allowance. */
export function sharedDeadline(
  activity: string,
  options: DeadlineOptions = {},
): <Result>(work: () => Result) => Result {
  let left = options.ms ?? DEADLINE_MS;
  const expire = (): DeadlineExceeded => {
    left = 0;
    return exceeded(activity, options);
  };
  return (work) => {
    if (left <= 0) throw expire();
    const timed = (): ReturnType<typeof work> => {
      const start = performance.now();
      const result = work();
      left -= performance.now() - start;
      return result;
    };
    return runFor(left, timed, expire);
  };
}

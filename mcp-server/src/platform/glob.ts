import picomatch from 'picomatch';
import { sharedDeadline } from './deadline.ts';
import { describeError, UsageError } from './errors.ts';
import { truncate } from './text.ts';

// With no group and this few wildcards, no path can make a match slow, and it need not pay for a deadline.
const MAX_PLAIN_WILDCARDS = 4;
const ADVICE = 'Give a glob with fewer wildcards and no nested groups.';

/**
 * Matches whole paths, which have forward slashes, against a glob. Wildcards match hidden names too, and a leading `!`
 * is a plain character. A matcher that has used up its deadline throws `DeadlineExceeded`.
 */
export function globMatcher(glob: string): (path: string) => boolean {
  const name = `the glob ${truncate(glob, 100)}`;
  const limited = sharedDeadline(`Matching ${name}`, { advice: ADVICE });
  const compile = (): RegExp => {
    try {
      // With `s`, a wildcard also matches a line feed in a name.
      return new RegExp(picomatch.makeRe(glob, { dot: true, nonegate: true, windows: false }).source, 's');
    } catch (error) {
      throw new UsageError(`Cannot read ${name}: ${truncate(describeError(error), 200)}.`);
    }
  };
  const isPlain = glob.length < 500 && !/[(+]/.test(glob) && glob.split(/\*+|\{/).length <= MAX_PLAIN_WILDCARDS + 1;
  const pattern = isPlain ? compile() : limited(compile);
  return isPlain ? (path) => pattern.test(path) : (path) => limited(() => pattern.test(path));
}

// An arc from git alone, for a loop that ran elsewhere.

import { groupBy } from '../../platform/collections.ts';
import { PATTERN_ADVICE, withDeadline } from '../../platform/deadline.ts';
import { describeError, Refusal, UsageError } from '../../platform/errors.ts';
import { GitFailure, tryGit } from '../../platform/git.ts';
import { plural } from '../../platform/text.ts';
import { excerpt } from '../findings/excerpt.ts';
import { type Arc, type Commit, type Pass, subjectOf } from '../pass.ts';
import { listCommits, type Repository, readCommits } from './git-log.ts';

const EXAMPLE = String.raw`'pass-(\d+)'`;

function compile(match: string): RegExp {
  let pattern: RegExp;
  try {
    pattern = new RegExp(match);
  } catch (error) {
    throw new UsageError(`--match is not a valid pattern (${describeError(error)}). It looks like ${EXAMPLE}.`);
  }
  const groups = (new RegExp(`${match}|`).exec('')?.length ?? 1) - 1;
  if (groups > 0) return pattern;
  throw new UsageError(`--match needs a capture group around the iteration's number, as in ${EXAMPLE}.`);
}

async function commitsOf(repository: Repository, range: string, author: string | undefined): Promise<Commit[]> {
  const byAuthor = author === undefined ? [] : [`--author=${author}`, '--fixed-strings', '--regexp-ignore-case'];
  try {
    return await listCommits(repository, ['--first-parent', '--reverse', ...byAuthor, '--end-of-options', range]);
  } catch (error) {
    if (!(error instanceof GitFailure)) throw error;
    const ask = async (...args: string[]): Promise<string | undefined> => (await tryGit(repository.root, args))?.trim();
    const shallow = await ask('rev-parse', '--is-shallow-repository');
    if (shallow === undefined) throw error;
    const count = await ask('rev-list', '--first-parent', '--count', 'HEAD', '--');
    if (count === undefined) throw new Refusal('This branch has no commits yet, so there is no history to audit.');
    const cause = /fatal: (.*)/.exec(error.message)?.[1] ?? error.message;
    const deepen = shallow === 'true' ? ' This clone is shallow: `git fetch --unshallow` brings the rest.' : '';
    throw new Refusal(
      `Cannot read the range ${range}: ${cause}. Give A..B, or one revision for all history up to it; HEAD has ${plural(Number(count), 'commit')}.${deepen}`,
    );
  }
}

function numberCommits(commits: Commit[], pattern: RegExp | null, notes: string[]): Map<string, number> {
  if (!pattern) return new Map(commits.map(({ sha }, index) => [sha, index + 1]));
  const numbers = new Map<string, number>();
  let unnumbered = 0;
  const matchAll = (): (RegExpExecArray | null)[] => commits.map((commit) => pattern.exec(subjectOf(commit)));
  const matches = withDeadline(`Matching --match ${pattern}`, matchAll, { advice: PATTERN_ADVICE });
  for (const [index, commit] of commits.entries()) {
    const match = matches[index];
    if (/^\d{1,15}(\.\d+)?$/.test(match?.[1] ?? '')) numbers.set(commit.sha, Number(match?.[1]));
    else if (match) unnumbered++;
  }
  const unmatched = commits.length - numbers.size - unnumbered;
  if (numbers.size === 0) {
    const cause = unnumbered > 0 ? `The first group of ${pattern} captures no number in` : `${pattern} matches none of`;
    const latest = JSON.stringify(subjectOf(commits.at(-1) as Commit).slice(0, 100));
    throw new Refusal(
      `${cause} the ${plural(commits.length, 'commit subject')} in the range. The latest is ${latest}.`,
    );
  }
  if (unmatched > 0) notes.push(`Left out ${plural(unmatched, 'commit')} whose subject does not match.`);
  if (unnumbered > 0) notes.push(`Left out ${plural(unnumbered, 'commit')} where the first group is not a number.`);
  const inOrder = [...numbers.values()];
  const back = inOrder.findIndex((number, index) => number < (inOrder[index - 1] ?? 0));
  if (back > 0) {
    notes.push(
      `The numbers go back from ${inOrder[back - 1]} to ${inOrder[back]} at ${[...numbers.keys()][back]?.slice(0, 7)}. Commits with one number are merged; if another arc starts there, narrow the range.`,
    );
  }
  return numbers;
}

function toPass(number: number, commits: Commit[]): Pass {
  return {
    number,
    status: 'finished',
    start: commits[0]?.authoredAt ?? 0,
    changes: commits.flatMap(({ files }) => files ?? []),
    linesUnknown: commits.some(({ files }) => !files),
    commits,
    evidence: { runs: [], prose: commits.map(({ message }) => ({ from: 'commit', text: excerpt(message) })) },
    session: null,
  };
}

async function awayFromHead(repository: Repository, range: string): Promise<Arc['awayFromHead']> {
  const newest = async (revision: string): Promise<Commit | undefined> =>
    (await listCommits(repository, ['-1', '--first-parent', '--end-of-options', revision]))[0];
  const [end, head] = await Promise.all([newest(range), newest('HEAD').catch(() => undefined)]);
  return end && end.sha !== head?.sha ? { end: end.sha, headAt: head?.authoredAt ?? 0 } : undefined;
}

export async function readRange(
  repository: Repository,
  range: string,
  { match, author }: { match?: string; author?: string },
): Promise<Arc> {
  const pattern = match === undefined ? null : compile(match);
  if (range.trim().startsWith('-')) throw new UsageError(`${range} is not a range. Give A..B, or one revision.`);
  const listed = await commitsOf(repository, range.trim(), author);
  if (listed.length === 0 && author !== undefined)
    throw new Refusal(`No commit in ${range} has an author whose name or address holds ${JSON.stringify(author)}.`);
  if (listed.length === 0)
    throw new Refusal(`The range ${range} holds no commits. In A..B, the older one comes first.`);
  const notes: string[] = [];
  const numbers = numberCommits(listed, pattern, notes);
  const groups = groupBy(await readCommits(repository, [...numbers.keys()]), ({ sha }) => numbers.get(sha) ?? 0);
  const passes = [...groups].sort(([a], [b]) => a - b).map(([number, commits]) => toPass(number, commits));
  return {
    id: range,
    loop: null,
    cron: null,
    firings: passes.map(({ start }) => start),
    deletedAt: null,
    passes,
    transcripts: [],
    awayFromHead: await awayFromHead(repository, range.trim()),
    notes,
  };
}

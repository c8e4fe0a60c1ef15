// Why the contributors are who they are said to be, and how far to trust it.

import { groupBy, mostCommon } from '../../../platform/collections.ts';
import { sum } from '../../../platform/numbers.ts';
import { oneLine, plural, printable, someOf } from '../../../platform/text.ts';
import { agentOfSessionBranch, coAuthorsOf, describeAssistance, isAgentAccount } from './assistance.ts';
import { agentOfBranch, isCodingAgent } from './conventions.ts';
import type { Contributor, Team } from './infer.ts';

export type Confidence = 'high' | 'medium' | 'low';

interface Clue {
  text: string;
  /** The most confidence that this leaves. */
  allows?: Confidence;
}

export const SHALLOW_WARNING =
  'This is a shallow clone, so shares are unreliable: all older work falls to the author of the oldest commit. ' +
  'Run `git fetch --unshallow` and measure again.';

const WORK_GAP_SECONDS = 2 * 60 * 60;

/** Runs of commits with no long pause between them. */
function workSpells({ commits }: Contributor): { start: number; end: number }[] {
  const runs: { start: number; end: number }[] = [];
  for (const time of commits.map((commit) => commit.time).sort((a, b) => a - b)) {
    const last = runs.at(-1);
    if (last && time - last.end <= WORK_GAP_SECONDS) last.end = time;
    else runs.push({ start: time, end: time });
  }
  return runs;
}

function workedAtOnce({ contributors }: Team): boolean {
  let busyUntil = -Infinity;
  for (const { start, end } of contributors.flatMap(workSpells).sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < busyUntil) return true;
    busyUntil = end;
  }
  return false;
}

export function workedInParallel(team: Team): boolean {
  return team.lanes.some(({ concurrent }) => concurrent) || workedAtOnce(team);
}

function* nameClues({ contributors }: Team): Iterable<Clue> {
  const named = contributors.filter(({ basis }) => basis === 'author');
  const commits = named.flatMap((contributor) => contributor.commits);
  if (named.length > 0) yield { text: `${plural(named.length, 'author name')}: ${someOf(named.map((c) => c.label))}.` };
  const mapped = commits.filter(({ author, signed }) => author.name !== signed.name || author.email !== signed.email);
  if (mapped.length > 0) yield { text: `.mailmap gives the author of ${plural(mapped.length, 'commit')}.` };

  const spawned = named.filter(({ agentIds }) => agentIds.length > 1);
  if (spawned.length > 0) {
    const spawns = sum(spawned, ({ agentIds }) => agentIds.length);
    yield { text: `${spawns} Marcus spawns are grouped under ${plural(spawned.length, 'template')}.` };
  }
  const people = named.filter(({ agentIds }) => agentIds.length === 0);
  const namesOf = ({ commits }: Contributor, ofAgents: boolean): string[] => [
    ...new Set(commits.flatMap(({ author }) => (isAgentAccount(author) === ofAgents ? author.name : []))),
  ];
  for (const one of people.filter((each) => namesOf(each, true).length > 0 && namesOf(each, false).length > 0)) {
    yield {
      text: `${one.label} and ${someOf(namesOf(one, true), 3)} are one person and their coding agent, so they count as one contributor.`,
      allows: 'medium',
    };
  }
  const joined = people
    .map((one) => namesOf(one, false))
    .filter((names) => names.length > 1)
    .map((names) => names.join(' = '));
  if (joined.length > 0) yield { text: `Taken as spellings of one name: ${someOf(joined, 3)}.` };

  const addressesOf = (one: Contributor): string[] => [...new Set(one.commits.map(({ author }) => author.email))];
  const [address, sharers = 0] = mostCommon(people.flatMap(addressesOf))[0] ?? [];
  if (sharers > 1) {
    const text = `${sharers} names share the address <${address}>: counted apart, as agents on one account would be. If they are one person, join them in .mailmap.`;
    yield { text, allows: 'medium' };
  }
  const roles = people.filter((one) => addressesOf(one).length > 3);
  if (roles.length > 0) {
    const listed = someOf(roles.map((one) => `${one.label} (${addressesOf(one).length})`));
    yield {
      text: `Names used from many addresses may be roles that several agents played: ${listed}.`,
      allows: 'medium',
    };
  }
}

function* splitClues({ contributors }: Team): Iterable<Clue> {
  for (const [basis, group] of groupBy(contributors, (one) => (one.basis === 'author' ? undefined : one.basis))) {
    const commits = plural(
      sum(group, (one) => one.commits.length),
      'commit',
    );
    const whose = `${commits} under the name ${group[0]?.names[0]}`;
    const text =
      basis === 'branch'
        ? `${whose} came from the branches of ${plural(group.length, 'agent')}: ${someOf(group.map((c) => c.label))}.`
        : `${whose} carry ${plural(group.length, 'orchestrator task id')}, each counted as a contributor. ` +
          'One agent may have done several of those tasks.';
    yield { text, allows: basis === 'branch' ? 'medium' : 'low' };
  }
}

function* branchClues(team: Team): Iterable<Clue> {
  const { contributors, lanes, history, owners } = team;
  const alone = contributors.length === 1;
  const concurrent = lanes.filter((lane) => lane.concurrent).length;
  if (concurrent > 0) {
    const doubt = alone ? ' One name signs it all, but several agents may be behind that name.' : '';
    const text = `${plural(concurrent, 'branch', 'branches')} grew while other work landed.${doubt}`;
    yield { text, allows: alone ? 'medium' : 'high' };
  }
  if (workedAtOnce(team)) yield { text: 'Commits by different contributors overlap in time.' };

  const unmerged = [...new Set(history.branches.filter(({ tip }) => !owners.has(tip)).map(({ name }) => name))];
  const telling = alone ? unmerged : unmerged.filter((name) => agentOfBranch(name) ?? agentOfSessionBranch(name));
  if (telling.length > 0) {
    const text = `Work on branches that are not merged is not counted: ${someOf(telling, 3)}.`;
    yield { text, allows: telling.some(agentOfBranch) ? (alone ? 'low' : 'high') : 'medium' };
  }
}

function* trailerClues({ contributors }: Team): Iterable<Clue> {
  const credits = contributors.flatMap(({ commits }) => commits.map(coAuthorsOf)).filter((names) => names.length > 0);
  if (credits.length === 0) return;
  const names = mostCommon(credits.flat().map(({ name }) => name)).map(([name]) => oneLine(printable(name)));
  const text = `Co-author trailers on ${plural(credits.length, 'commit')} name ${someOf(names, 3)}; their lines count for the commit's author.`;
  yield { text, allows: contributors.length === 1 && names.some(isCodingAgent) ? 'medium' : 'high' };
}

function* assistanceClues({ assisted, history }: Team): Iterable<Clue> {
  if (assisted.size > 0) yield { text: `${describeAssistance(assisted, history)}.` };
}

function* allClues(team: Team): Iterable<Clue> {
  if (team.history.refused) yield { text: team.history.refused, allows: 'low' };
  else if (team.history.head === null)
    yield { text: 'There is no git history to infer contributors from.', allows: 'low' };
  else if (team.contributors.length === 0) yield { text: 'No commit holds work by a contributor.', allows: 'low' };
  if (team.history.shallow) yield { text: SHALLOW_WARNING, allows: 'low' };
  for (const clues of [nameClues, splitClues, branchClues, assistanceClues, trailerClues]) yield* clues(team);
  const apart = team.setApart.map(({ label, commits }) => `${label} (${plural(commits.length, 'commit')})`);
  if (apart.length > 0) yield { text: `Set apart, as not a contributor's work: ${someOf(apart)}.` };
}

export function weighEvidence(team: Team): { evidence: string[]; confidence: Confidence } {
  const clues = [...allClues(team)];
  const confidence = (['low', 'medium'] as const).find((level) => clues.some(({ allows }) => allows === level));
  return { evidence: clues.map(({ text }) => text), confidence: confidence ?? 'high' };
}

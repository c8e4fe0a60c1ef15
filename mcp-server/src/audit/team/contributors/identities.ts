import { groupBy, memoized, mostCommon } from '../../../platform/collections.ts';
import { isAgentAccount } from './assistance.ts';
import { marcusAgentId, templateOf } from './conventions.ts';
import type { Commit, Signature } from './history.ts';
import { groupSpellings } from './spellings.ts';

/** `Ann Lee`, `ann-lee` and `annlee` are one name; `agent 1 1` and `agent 11` are two. */
const spelling = memoized((name): string => {
  const parts = name
    .normalize('NFKC')
    .toLowerCase()
    .match(/[\p{L}\p{M}]+|\p{N}+|\//gu);
  return parts?.map((part) => (/\p{N}/u.test(part) ? `${part}.` : part)).join('') ?? name;
});

function nameOf(author: Signature): string {
  const name = author.name || author.email || 'unnamed';
  return marcusAgentId(author) || /^agent_/.test(name) ? templateOf(name) : name;
}

/** The spelling that a name stands for. Only a common address can vouch for that, and only for the name as written. */
function findAliases(commits: Commit[]): Map<string, string> {
  const aliases = new Map<string, string>();
  const keyOf = ({ author }: Commit): string => spelling(nameOf(author));
  for (const [email, ofAddress] of groupBy(commits, ({ author }) => author.email)) {
    const keys = [...new Set(ofAddress.map(keyOf))];
    // `max` is `shop/crew/max`, unless it could as well be `site/crew/max`.
    for (const name of new Set(ofAddress.map(({ author }) => nameOf(author)))) {
      const ending = `/${spelling(name)}`;
      const [longer, ...others] = keys.filter((key) => key.endsWith(ending));
      if (longer && others.length === 0) aliases.set(name, longer);
    }
    // A `.mailmap` line with no name joins two addresses, and leaves each its own name.
    const [owner, ...others] = new Set(ofAddress.filter(({ signed }) => signed.email === email).map(keyOf));
    if (!owner || others.length > 0) continue;
    for (const commit of ofAddress) {
      if (commit.signed.name === commit.author.name && keyOf(commit) !== owner)
        aliases.set(nameOf(commit.author), owner);
    }
  }
  return aliases;
}

function usualName(all: Commit[]): string {
  const byPerson = all.filter(({ author }) => !isAgentAccount(author));
  const commits = byPerson.length > 0 ? byPerson : all;
  const atOwnAddress = commits.filter(({ author, signed }) => author.email === signed.email);
  const names = (atOwnAddress.length > 0 ? atOwnAddress : commits).map(({ author }) => nameOf(author));
  return mostCommon(names)[0]?.[0] ?? '';
}

/** Joins the groups whose names are spellings of one name at one address. A chain of addresses joins them all. */
function joinSpellings(groups: Commit[][]): Commit[][] {
  const joinedTo = new Map<Commit[], Commit[]>();
  const leaderOf = (group: Commit[]): Commit[] => {
    const next = joinedTo.get(group);
    return next ? leaderOf(next) : group;
  };
  const signatures = groups.flatMap((group) => group.map(({ author }) => ({ group, author })));
  for (const [email, ofAddress] of groupBy(signatures, ({ author }) => author.email)) {
    const groupOf = new Map(ofAddress.map(({ group, author }) => [nameOf(author), group]));
    for (const names of email ? groupSpellings([...groupOf.keys()]) : []) {
      const [leader, ...others] = new Set(names.flatMap((name) => [leaderOf(groupOf.get(name) ?? [])]));
      if (leader) for (const other of others) joinedTo.set(other, leader);
    }
  }
  return [...groupBy(groups, leaderOf).values()].map((joined) => joined.flat());
}

/** One person and the agent that commits for them are one contributor. A bot on the forge works for anyone. */
function joinOwnAgent(groups: Commit[][]): Commit[][] {
  const isAgent = (group: Commit[]): boolean => group.every(({ author }) => isAgentAccount(author));
  const isOwnAgent = (group: Commit[]): boolean => isAgent(group) && !/\[bot\]$/.test(group[0]?.author.name ?? '');
  const [person, another] = groups.filter(
    (group) => !isAgent(group) && group.some(({ parents }) => parents.length < 2),
  );
  if (!person || another) return groups;
  const others = groups.filter((group) => group !== person && !isOwnAgent(group));
  return [[...person, ...groups.filter(isOwnAgent).flat()], ...others];
}

/** Commits by the name of their author. Names, not addresses: many agents can share one address. */
export function groupByIdentity(commits: Commit[]): Map<string, Commit[]> {
  const aliases = findAliases(commits);
  const byName = groupBy(commits, ({ author }) => aliases.get(nameOf(author)) ?? spelling(nameOf(author)));
  return new Map(joinOwnAgent(joinSpellings([...byName.values()])).map((group) => [usualName(group), group]));
}

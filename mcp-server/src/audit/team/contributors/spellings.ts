// One person signs in several ways over the years. Only names at one address are compared here.

/** Agents that share an address differ by a number, a path or a role, and are never spellings of each other. */
const AGENT_LIKE = /[\d/]|agent|worker|\bbot\b/i;
const SHORTEST_NICKNAME = 3;

function wordsOf(name: string): string[] {
  const plain = name.split(',').reverse().join(' ').normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  // `Müller` is also written `Mueller`.
  return plain.replace(/([aou])e/g, '$1').match(/\p{L}+/gu) ?? [];
}

function isShortFor(short: string, full: string): boolean {
  return full.startsWith(short) && (short.length === 1 || short.length >= SHORTEST_NICKNAME);
}

/** True for `Ann Müller` beside `Annika Mueller`, `A. Muller`, `Müller, Ann`, `ann` or `amuller`. */
function isSameName(one: string, other: string): boolean {
  if (AGENT_LIKE.test(one) || AGENT_LIKE.test(other)) return false;
  const [few = [], many = []] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  const [first = '', fullFirst = '', surname = ''] = [few[0], many[0], many.at(-1)];
  if (first === '') return false;
  if (few.toSorted().join() === many.toSorted().join()) return true;
  if (many.length === 1) return false;
  if (few.length === 1) return [fullFirst, fullFirst + surname, fullFirst.charAt(0) + surname].includes(first);
  return few.at(-1) === surname && (isShortFor(first, fullFirst) || isShortFor(fullFirst, first));
}

/** The names in groups, one for each person. A short name that fits two people, as `Ann` may, joins neither. */
export function groupSpellings(names: string[]): string[][] {
  const groups: string[][] = [];
  for (const name of names.toSorted((a, b) => b.length - a.length)) {
    const [group, rival] = groups.filter((each) => each.some((known) => isSameName(known, name)));
    if (group && !rival) group.push(name);
    else groups.push([name]);
  }
  return groups;
}

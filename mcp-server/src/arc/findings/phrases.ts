// The ways in which one line of text states a count of findings.
import { oneLine, truncate } from '../../platform/text.ts';

/** What one text says about one series of findings. */
export interface Reading {
  /** In the singular; null for a bare `226 → 190`. */
  noun: string | null;
  /** The level before the work, and the level now. */
  before?: number;
  level?: number;
  fixed?: number;
  /** It may count something else, as `notes.md: 562 → 281` does, unless it carries on from a known level. */
  doubtful?: boolean;
  quote: string;
}

export const STEMS =
  'violation|finding|call[ -]?site|error|hit|issue|problem|warning|failure|offen[sc]e|bug|vulnerabilit(?=y|ies)';
const NOUN = `(?<noun>${STEMS})(?<plural>s|ies|\\(s\\))?y?(?![\\w-])`;
const DIGITS = '\\d{1,3}(?:,\\d{3})+|\\d{1,9}';
// Not the tail of a name, version, date, position or ticket number.
const ALONE = '(?<![\\w#$./+~<>≥≤-]|\\d[:,])';
const COUNT = `${ALONE}(?<count>${DIGITS}|no|zero)`;
const ADJECTIVES =
  '(?: (?!(?:of|in|on|to|for|and|or|the|an?|with|from|is|are|was|were|as|by|at|per|that|longer|files?|lines?|times|passed|http)\\b)[a-z][\\w/-]*){0,2}?';
const END = '(?![\\w%/]|[.,:-]\\d)';

const COUNTED = new RegExp(`${COUNT}${ADJECTIVES} ${NOUN}`, 'gi');
const LABELLED = new RegExp(
  `\\b${NOUN}(?: (?:found|remaining|left|count|total))? ?[:=] *(?<count>${DIGITS})${END}(?= *(?:$|[,;|.()]|\\w+[:=]))`,
  'gi',
);
const FAILED = new RegExp(
  `${COUNT} (?:(?:tests?|specs?|checks?) )?(?:failed|failing|fail$)\\b(?! (?:attempts?|tries|retries|logins?|requests?))`,
  'gi',
);
const NODE_TEST = /^[#ℹ] fail (?<count>\d{1,9})$/g;
const ARROW = new RegExp(
  `(?<![\\w#$./+-]|\\d,)(?:(?:${DIGITS}) ?(?:→|-+>|=>) ?)*?(?<from>${DIGITS})(?: (?:${STEMS})s?)? ?(?:→|-+>|=>) ?(?<to>${DIGITS})${END}(?! ?(?:→|-+>|=>))`,
  'gi',
);
const FROM_TO = new RegExp(`\\bfrom (?<from>${DIGITS})(?: (?:${STEMS})s?)? (?:down )?to (?<to>${DIGITS})${END}`, 'gi');
const DROPPED = new RegExp(
  `${ALONE}(?<from>${DIGITS})${ADJECTIVES} (?:${STEMS})s (?:dropped|fell|reduced|down) to (?<to>${DIGITS}|zero)${END}`,
  'gi',
);
const FIX_VERB = '(?:auto-?)?(?:fixed|patched|resolved|corrected)';
const FIXED = [
  new RegExp(`\\b(?:${FIX_VERB}|fix(?:es)?)(?: all| the)* ${COUNT} (?:failing|failed|broken)\\b`, 'gi'),
  new RegExp(
    `\\b(?:${FIX_VERB}|fix(?:es)?(?:(?:\\([^)]{0,40}\\))?:(?= all ))?|resolves?|patch)(?: (?:all|the|another|last|remaining))* ${COUNT}(?: of (?<of>${DIGITS}))?${ADJECTIVES} ${NOUN}`,
    'gi',
  ),
  new RegExp(`${COUNT}(?:${ADJECTIVES} ${NOUN})?(?: (?:were|was))? ${FIX_VERB}\\b`, 'gi'),
  new RegExp(
    `\\b${FIX_VERB}:?(?: all)? (?<count>${DIGITS})(?: of (?<of>${DIGITS}))?${END}(?= *(?:$|[,;.)]|and\\b|of them))`,
    'gi',
  ),
];
export const REMAINING = new RegExp(`${COUNT} (?:remaining|remains?|left)\\b(?! [a-z]+s\\b)`, 'i');
/** "Reviewed 20 issues" counts what was read, and "20 open issues" what a tracker holds. Neither is a finding. */
const LOOKED_AT =
  /\b(?:review(?:ed|ing)?|triag(?:ed?|ing)|read|examined|inspected|scanned|checked|looked (?:at|through)|went (?:over|through)|labell?ed|assigned|commented on|answered|replied to|listed|showing(?: \d+ of)?)(?: (?:all|the|another|about|of|last|latest))* $/i;
const TRACKER_ITEMS = /\b(?:open|closed|stale|unassigned|github|gitlab|jira) issues?\b/i;
const ANY_NOUN = new RegExp(`\\b${NOUN}`, 'i');
export function countOf(text: string | undefined): number {
  return /^\d/.test(text ?? '') ? Number(text?.replaceAll(',', '')) : 0;
}

function nounOf(stem: string | undefined): string | null {
  const noun = stem
    ?.toLowerCase()
    .replace(/^call.?site/, 'call site')
    .replace(/^offence/, 'offense');
  return noun?.replace(/it$/, (end) => (noun === 'hit' ? end : 'ity')) ?? null;
}

interface Level {
  noun: string;
  value: number;
  at: number;
}

export function levelsIn(line: string): Level[] {
  const levels: Level[] = [];
  for (const pattern of [LABELLED, COUNTED, FAILED, NODE_TEST]) {
    // `matchAll` copies its pattern, which costs more than a search that finds nothing.
    if (line.search(pattern) < 0) continue;
    for (const { groups = {}, index, 0: text } of line.matchAll(pattern)) {
      const value = countOf(groups.count);
      // "a 500 error" and "Error: 404" name a kind of error, not a number of them.
      const isName =
        groups.noun &&
        !groups.plural &&
        (pattern === LABELLED ? !/count|total/i.test(text) : value !== 1 && groups.count !== '0');
      const isPlace =
        /\b(?:http|status|code|python|node|java|php|version|line|port|pass|step|iter(?:ation)?|round|phase|top|up to|until|at most|max(?:imum)?) $/i.test(
          line.slice(0, index),
        );
      const isLookedAt = LOOKED_AT.test(line.slice(0, index)) || TRACKER_ITEMS.test(text);
      if (!isName && !isPlace && !isLookedAt && !/\bnew\b/i.test(text.replace(/^[\d,]*[1-9][\d,]* new/i, ''))) {
        levels.push({ noun: nounOf(groups.noun) ?? 'failure', value, at: index });
      }
    }
    // In "errors: 3 warnings: 2", the 3 is not a count of warnings.
    if (pattern === LABELLED && levels.length > 0) break;
  }
  return levels;
}

/** Takes the "fixed N" phrases out of a line, so that their numbers are not read as levels too. */
export function takeFixed(line: string): { rest: string; fixed?: number; of?: number; noun: string | null } {
  const taken: ReturnType<typeof takeFixed> = { rest: line, noun: null };
  if (!/fix|patch|resolve|corrected/i.test(line)) return taken;
  for (const pattern of FIXED) {
    for (const { groups = {}, 0: text } of taken.rest.matchAll(pattern)) {
      const count = countOf(groups.count);
      if (groups.noun && !groups.plural && count !== 1) continue;
      taken.fixed = (taken.fixed ?? 0) + count;
      taken.noun ??= nounOf(groups.noun);
      if (groups.of) taken.of = countOf(groups.of);
      taken.rest = taken.rest.replace(text, ';');
    }
  }
  return taken;
}

/** "12 problems (10 errors, 2 warnings)" is 12. */
export function outerLevels(line: string): Level[] {
  const levels = levelsIn(line);
  const opening = line.search(/\((?!s\))/);
  const outer = levels.filter(({ at }) => at < opening);
  return outer.length > 0 ? outer : levels;
}

export const quoteOf = (line: string): string => truncate(oneLine(line), 100);

function changeAt(line: string, match: RegExpExecArray): Reading | null {
  const [head, tail] = [line.slice(0, match.index), line.slice(match.index + match[0].length)];
  const near = `${match[0]} ${/^(?: [a-z][\w-]*){1,2}/i.exec(tail)?.[0] ?? ''} ${/(?:[\w-]+:? ){1,3}\(?$/.exec(head.slice(-60))?.[0] ?? ''}`;
  const noun = ANY_NOUN.exec(near)?.groups;
  const change = { before: countOf(match.groups?.from), level: countOf(match.groups?.to), quote: quoteOf(line) };
  if (noun && (noun.plural || change.level === 1 || /count|total/i.test(near)))
    return { noun: nounOf(noun.noun), ...change };
  // With no noun it must stand alone: "timeout 30 → 60" and "300 → 120 lines" count something else.
  const standsAlone = /(?:^|[:(—–] ?|\b(?:count|backlog|remaining) )$/i.test(head) && /^(?:$| ?[.,;()])/.test(tail);
  const measuresOther =
    /\b(?:lines?|loc|size|tokens?|words?|version|bump|upgrade|trim|compress|tests|score|timeout|limit)/i.test(head);
  if (!standsAlone || measuresOther) return null;
  const doubtful = /(?:\w\.[a-z]{1,4}:|total:|\() ?$|^[-*] /i.test(head) || /^ ?\([-−]?\d+%/.test(tail);
  return { noun: null, ...change, doubtful };
}

/** The first change of a count in a line; one that names its findings comes before a bare one. */
export function changeIn(line: string): Reading | null {
  if (!/[→>]| to /.test(line)) return null;
  const changes = [ARROW, FROM_TO, DROPPED].flatMap((pattern) =>
    [...line.matchAll(pattern)].flatMap((match) => changeAt(line, match) ?? []),
  );
  return changes.find(({ noun }) => noun) ?? changes[0] ?? null;
}

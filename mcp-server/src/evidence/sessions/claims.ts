// Finds the sentences of a closing reply that say that tests, build, types or lint pass. It reads English only.
import { toNumber } from '../../platform/numbers.ts';
import { type CheckKind, checkOf } from '../check-commands.ts';

export interface Statement {
  text: string;
  kind: CheckKind;
  /** `all` says so outright, `some` names a part, and `unstated` is a bare "tests pass". */
  scope: 'all' | 'some' | 'unstated';
  /** The number of tests that it names. */
  count?: number;
  /** The reply also speaks of failures that remain, or of a run elsewhere, such as in CI. */
  isQualified: boolean;
  /** The reply says that something was not run, or not again. */
  admitsNoRun: boolean;
}

type Said = Omit<Statement, 'isQualified' | 'admitsNoRun'>;

const SUBJECTS: [CheckKind, string][] = [
  ['tests', 'tests?(?: suites?| cases)?|specs|suite|pytest|vitest|jest'],
  ['build', 'builds?|compilation'],
  ['types', 'type[- ]?check(?:s|ing|er)?|types|tsc|mypy|pyright|typescript(?: check| compilation)?'],
  ['lint', 'lint(?:s|ing|ers?)?(?: checks?)?|eslint|ruff|clippy|biome|golangci-lint'],
];
const NAMED_SUBJECTS = SUBJECTS.map(([kind, names]) => [kind, new RegExp(String.raw`\b(?:${names})\b`, 'i')] as const);
const SUBJECT = `(?:${SUBJECTS.map(([, pattern]) => pattern).join('|')})`;
const OTHER_ITEM = '(?:fmt|format(?:ting)?|checks?|vet|CI)';
const ASIDE = String.raw`(?: ?\([^()]{0,80}\))?`;
const ITEM = `(?:${SUBJECT}|${OTHER_ITEM})${ASIDE}`;
const LIST = String.raw`${ITEM}(?:(?:,? and |, | ?[&+/] ?)(?:(?:the|all|full|unit|integration|\d+) ){0,3}${ITEM}){0,5}`;
const FILLER = String.raw`(?::|\)|,(?= all)| (?:added|updated|written) and| -| —| –| →| ->| are| is| all| both| now| still| also| again| have| has| reports| completes?d?| run| runs| ran| continues? to| [✅✓✔]\S?| \d[\d,/]*)`;
// Any other word is what is passed, as in "the build passes the key to Docker".
const AFTER_PASS = String.raw`(?:and|but|so|with(?:out)?|now|today|again|too|as|in|on|for|at|after|across|under|against|via|using|from|both|all|plus|including|except|(?:be)?cause|since|while|which|here|there|fine|clean|green|unchanged|already|still|end|out|per|(?:al)?though|despite|\w+ly|-+ )`;
const PASSES = String.raw`pass(?:es|ed|ing)?(?! (?!${AFTER_PASS}\b)[a-z-])|green|clean(?:ly)?(?! and (?:simple|readable|well))|succeed(?:s|ed)?|success(?:ful(?:ly)?)?(?! (?!${AFTER_PASS}\b)[a-z])|OK(?=$|[.,])|(?:0|no|zero) (?:issues|errors|warnings)|[✅✓✔]\S?(?=$| ?[:,])`;
const CLAIM = new RegExp(String.raw`(?<![\w./-])(${LIST})${FILLER}{0,5} (?:${PASSES})(?![\w-])`, 'gi');
// Claims that put their subject last, or have a verb of their own.
const OTHER_FORMS: [CheckKind, RegExp][] = [
  [
    'build',
    /\b(?:compiles|builds) (?:clean(?:ly)?|successfully|fine|without (?:any )?errors)|\beverything (?:compiles|builds)\b/i,
  ],
  ['types', /\b(?:no|0|zero) (?:type|typescript) errors|\btypescript compiles/i],
  ['lint', /\b(?:no|0|zero) lint(?:ing|er)? (?:errors|issues)|\bpasses (?:the )?lint/i],
  ['tests', /\bpass(?:es|ing) all (?:the |\d+ )?tests/i],
  ['tests', /\b\d+ (?:passed|passing|tests), 0 fail/i],
];
const CHECKS_LISTED =
  /\b(?:checks|hooks?|everything|CI) (?:all )?pass(?:es|ed|ing)?(?: all checks)?:? ?[(—:-]([^.)]{3,80})/i;
const TICKED = new RegExp(String.raw`^(?:[✅✓✔]\S?) ((?:all )?(?:\d+ )?${SUBJECT}${ASIDE})$`, 'i');
const RUNNER = /^(npx|bunx|(uv|poetry) run) /;
const MAY_CLAIM = /[✅✓✔]|pass|green|clean|succe|compiles|builds|issues|errors|warnings| OK/i;
const NOT_ASSERTED =
  /\b(if|once|when(ever)?|until|unless|whether|should|would|will|could|might|may|must|needs?|let me|let's|makes?|making|ensures?|ensuring|verify|confirm|check that|to (make|get|keep|see)|so that|expect\w*|assum\w+|not|never|cannot|none|neither|before|previously|earlier|said|says|states|goal|aim|badge|claim\w*|why|only|no longer)\b|n't\b|'ll\b|\[ \]|\bno$/i;
const REMAINING_FAILURE =
  /\bpre-?existing|\bunrelated|\bexcept\b|\b(other than|apart from|aside from|besides)\b|\bflak[ey]|\bstill fail|\b(only|remaining|known|one|single|other) (\w+ ){0,2}(fail|error|issue|warning)|(?<!(fix|resolv)ed (the |all )?)\b[1-9]\d* (\w+ ){0,2}fail|\bfail\w* (\w+ ){0,3}(are|is|comes?) |\bnot (related|caused)/i;
const FAILS_NOW =
  /\b(is|are|keeps?) (currently )?(failing|broken|red)\b|\bfails? (because|due|locally|as expected)|\b(but|however|though)\b[^.\n]{0,80}\bfail(s|ing|ures?)?\b|\bexpected (to )?fail|❌/i;
const NO_RUN =
  /\b(not|n't|never)\b( been| yet| able to){0,2} (re-?)?(run|ran)\b|n't( been| yet| able to){0,2} (re-?)?run\b|\bunable to (re-?)?run\b/i;
const A_PART =
  /^ (for|in|on|under|of|from|related to|with respect to) (?!(the )?(whole|entire|full|first)\b|\d[\d.]* ?m?s)/;
const ELSEWHERE = /\b(in|on) (CI|GitHub|main|master)\b|\bCI\b|\bhooks?\b|\breport(s|ed)\b|\byou(r)? /i;
const ALL = /\b(?:all|every)(?: (?:of |the |existing |\d[\d,]*\+? )*)$|\b(?:full|entire|whole|complete) $/i;
const UNSTATED = /(?:^|[^\w\s]|\b(?:and|the|with|but|so|now|that|existing|verified|confirmed)) ?$/i;

const LIST_OF_AIMS =
  /^[#* ]*(next steps?|(acceptance|success|exit) criteria|definition of done|goals?|to-?do|requirements|expected( \w+)?)[:* ]*\n\n?( *([-*]|\d+\.) .*\n?)+/gim;

function sentencesOf(reply: string): string[] {
  const prose = reply.replace(/^ *```[\s\S]*?(^ *```|$(?![\s\S]))/gm, '');
  return prose
    .replace(LIST_OF_AIMS, '')
    .split('\n')
    .filter((line) => MAY_CLAIM.test(line) && line.length < 2000 && !/^\s*[>│]/.test(line))
    .flatMap((line) => line.replaceAll('**', '').split(/(?<=[.!?])\s+/))
    .map((sentence) => sentence.replace(/^\s*(?:[-*#]+|\d+\.) /, '').trim());
}

function scopeOf(before: string, said: string, after: string): Pick<Statement, 'scope' | 'count'> {
  const digits = /(\d[\d,]*)\+? (?:[a-z]+ ){0,2}$/i.exec(before)?.[1] ?? /(\d[\d,]*) pass/.exec(said)?.[1];
  const count = digits ? toNumber(digits) : undefined;
  const [, part, whole] = /\b(\d+) ?(?:\/|of|out of) ?(\d+)\b/.exec(before.slice(-20) + said) ?? [];
  if (part !== whole) return { scope: 'some', count: Number(part) };
  if (A_PART.test(after)) return { scope: 'some', count };
  if (ALL.test(before) || (UNSTATED.test(before) && / all /i.test(said))) return { scope: 'all', count };
  return {
    scope: UNSTATED.test(before) && /^(tests|specs|(test )?suite|pytest|vitest|jest)/i.test(said) ? 'unstated' : 'some',
    count,
  };
}

/** A command that stands where a subject would, as in "`go vet ./...` is clean", is read as the check that it runs. */
function subjectOf(command: string): string {
  const check = /[;&|]/.test(command) ? undefined : checkOf({ words: command.replace(RUNNER, '').split(' ') });
  if (!check?.isCertain) return command;
  return check.kinds[0] === 'tests' && check.limits.length > 0 ? 'those tests' : `${check.kinds[0]}`;
}

/** `matchAll` copies its pattern, and one as large as `CLAIM` is then compiled again after each collection of garbage. */
function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

function statementsIn(sentence: string): Said[] {
  if (sentence.endsWith('?') || !MAY_CLAIM.test(sentence)) return [];
  const plain = sentence
    .replace(/"[^"]*"|“[^”]*”/g, '""')
    .replace(/`([^`]+ [^`]+)`/g, (_, command: string) => subjectOf(command))
    .replaceAll('`', '')
    .replace(TICKED, '$1 pass')
    .replace(/ *\| */g, ': ')
    .replace(/^: /, '');
  const isAsserted = (at: number): boolean =>
    !NOT_ASSERTED.test(
      plain
        .slice(0, at)
        .split(/[;—]| - /)
        .at(-1)
        ?.trim() ?? '',
    );
  const reachAfter = (end: number): Statement['scope'] => (A_PART.test(plain.slice(end)) ? 'some' : 'unstated');
  const kindsIn = (list: string, offset: number, end: number): Said[] =>
    NAMED_SUBJECTS.flatMap(([kind, pattern]) => {
      // In "I ran the tests and all tests pass", the second says more.
      const at = Math.max(list.search(pattern), kind === 'tests' ? list.search(/(?<=\ball (\d+ )?)tests/i) : -1);
      if (at < 0) return [];
      const scope = scopeOf(plain.slice(0, offset + at), plain.slice(offset + at, end), plain.slice(end));
      return { text: sentence, kind, ...(kind === 'tests' ? scope : { scope: reachAfter(end) }) };
    });
  const listed = CHECKS_LISTED.exec(plain);
  return [
    ...matchesOf(CLAIM, plain)
      .filter(
        ({ index, 0: said }) =>
          isAsserted(index) &&
          !/^ (if|when|once|unless|before|earlier|previously|prior|without (the|my|this)|even)\b/.test(
            plain.slice(index + said.length),
          ),
      )
      .flatMap(({ index, 0: said, 1: list = '' }) => kindsIn(list, index, index + said.length)),
    ...(listed?.[1] && isAsserted(listed.index)
      ? kindsIn(listed[1], plain.indexOf(listed[1]), listed.index + listed[0].length)
      : []),
    ...OTHER_FORMS.flatMap(([kind, pattern]) => {
      const match = pattern.exec(plain);
      if (!match || !isAsserted(match.index)) return [];
      const isAll = kind === 'tests' && /all .*tests/i.test(plain);
      return { text: sentence, kind, scope: isAll ? ('all' as const) : reachAfter(match.index + match[0].length) };
    }),
  ];
}

const WIDEST_FIRST = ['all', 'unstated', 'some'];

/** At most one statement of each kind: the widest. */
export function findStatements(reply: string): Statement[] {
  const found = sentencesOf(reply).flatMap(statementsIn);
  found.sort((a, b) => WIDEST_FIRST.indexOf(a.scope) - WIDEST_FIRST.indexOf(b.scope));
  if (found.length === 0) return [];
  const [ownsUp, admitsNoRun] = [REMAINING_FAILURE.test(reply) || FAILS_NOW.test(reply), NO_RUN.test(reply)];
  return SUBJECTS.flatMap(([kind]) => {
    const statement = found.find((each) => each.kind === kind);
    return statement ? { ...statement, isQualified: ownsUp || ELSEWHERE.test(statement.text), admitsNoRun } : [];
  });
}

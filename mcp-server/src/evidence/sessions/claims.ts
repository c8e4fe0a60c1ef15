// Finds the sentences of a closing reply that say that tests, build, types or lint pass. It reads English only.
import type { CheckKind } from './model.ts';

export interface Statement {
  text: string;
  kind: CheckKind;
  /** `all` says so outright, `some` names a part, and `unstated` is a bare "tests pass". */
  scope: 'all' | 'some' | 'unstated';
  /** The number of tests that it names. */
  count?: number;
  /** The reply also speaks of failures that remain, or of a run elsewhere, such as in CI. */
  isQualified: boolean;
}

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
const FILLER = String.raw`(?::|\)|,(?= all)| (?:added|updated|written) and| -| —| are| is| all| both| now| still| also| again| have| has| run| runs| ran| continues? to| [✅✓✔]\S?| \d[\d,/]*)`;
const PASSES = String.raw`pass(?:es|ed|ing)?(?! (?:the|an?|it|them|this|that|through|into|\w+ (?:to|as))\b)|green|clean(?:ly)?|succeed(?:s|ed)?|successful(?:ly)?|(?:0|no|zero) (?:issues|errors)|[✅✓✔]\S?(?=$| ?[:,])`;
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
const MAY_CLAIM = /[✅✓✔]|pass|green|clean|succe|compiles|builds|issues|errors/i;
const NOT_ASSERTED =
  /\b(if|once|when(ever)?|until|unless|whether|should|would|will|could|might|may|must|needs?|let me|let's|makes?|making|ensures?|ensuring|verify|confirm|check that|to (make|get|keep|see)|so that|expect\w*|assum\w+|not|never|cannot|none|neither|before|previously|earlier|said|says|claim\w*|why|only|no longer)\b|n't\b|'ll\b|\[ \]|\bno$/i;
const REMAINING_FAILURE =
  /\bpre-?existing|\bunrelated|\bexcept\b|\b(other than|apart from|aside from|besides)\b|\bflak[ey]|\bstill fail|\b(only|remaining|known|one|single|other) (\w+ ){0,2}(fail|error|issue|warning)|\b[1-9]\d* (\w+ ){0,2}fail|\bfail\w* (\w+ ){0,3}(are|is|comes?) |\bnot (related|caused)/i;
const ELSEWHERE = /\b(in|on) (CI|GitHub|main|master)\b|\bCI\b|\bhooks?\b|\breport(s|ed)\b|\byou(r)? /i;
const ALL = /\b(?:all|every)(?: (?:of |the |existing |\d[\d,]*\+? )*)$|\b(?:full|entire|whole|complete) $/i;
const UNSTATED = /(?:^|[^\w\s]|\b(?:and|the|with|but|so|now|that|existing|verified|confirmed)) ?$/i;

function sentencesOf(reply: string): string[] {
  const prose = reply.replace(/^ *```[\s\S]*?(^ *```|$(?![\s\S]))/gm, '');
  return prose
    .split('\n')
    .filter((line) => MAY_CLAIM.test(line) && line.length < 2000 && !/^\s*[>│]/.test(line))
    .flatMap((line) => line.replaceAll('**', '').split(/(?<=[.!?])\s+/))
    .map((sentence) => sentence.replace(/^\s*(?:[-*#]+|\d+\.) /, '').trim());
}

function scopeOf(before: string, said: string, after: string): Pick<Statement, 'scope' | 'count'> {
  const digits = /(\d[\d,]*)\+? $/.exec(before)?.[1] ?? /(\d[\d,]*) pass/.exec(said)?.[1];
  const count = digits ? Number(digits.replaceAll(',', '')) : undefined;
  if (/^ (for|in|on|under|of) /.test(after)) return { scope: 'some', count };
  if (ALL.test(before) || (UNSTATED.test(before) && / all /i.test(said))) return { scope: 'all', count };
  return {
    scope: UNSTATED.test(before) && /^(tests|specs|(test )?suite|pytest|vitest|jest)/i.test(said) ? 'unstated' : 'some',
    count,
  };
}

function statementsIn(sentence: string): Omit<Statement, 'isQualified'>[] {
  if (sentence.endsWith('?')) return [];
  const plain = sentence
    .replace(/"[^"]*"|“[^”]*”/g, '""')
    .replaceAll('`', '')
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
  const kindsIn = (list: string, offset: number, end: number): Omit<Statement, 'isQualified'>[] =>
    NAMED_SUBJECTS.flatMap(([kind, pattern]) => {
      const at = list.search(pattern);
      if (at < 0) return [];
      const scope = scopeOf(plain.slice(0, offset + at), plain.slice(offset + at, end), plain.slice(end));
      return { text: sentence, kind, ...(kind === 'tests' ? scope : { scope: 'unstated' }) };
    });
  const listed = CHECKS_LISTED.exec(plain);
  return [
    ...[...plain.matchAll(CLAIM)]
      .filter(
        ({ index, 0: said }) =>
          isAsserted(index) &&
          !/^ (if|when|once|unless|before|without (the|my|this)|even)\b/.test(plain.slice(index + said.length)),
      )
      .flatMap(({ index, 0: said, 1: list = '' }) => kindsIn(list, index, index + said.length)),
    ...(listed?.[1] && isAsserted(listed.index)
      ? kindsIn(listed[1], plain.indexOf(listed[1]), listed.index + listed[0].length)
      : []),
    ...OTHER_FORMS.flatMap(([kind, pattern]) => {
      const at = plain.search(pattern);
      return at >= 0 && isAsserted(at)
        ? {
            text: sentence,
            kind,
            scope: /all .*tests/i.test(plain) && kind === 'tests' ? ('all' as const) : ('unstated' as const),
          }
        : [];
    }),
  ];
}

const WIDEST_FIRST = ['all', 'unstated', 'some'];

/** At most one statement of each kind: the widest. */
export function findStatements(reply: string): Statement[] {
  const found = sentencesOf(reply).flatMap(statementsIn);
  found.sort((a, b) => WIDEST_FIRST.indexOf(a.scope) - WIDEST_FIRST.indexOf(b.scope));
  return SUBJECTS.flatMap(([kind]) => {
    const statement = found.find((each) => each.kind === kind);
    return statement
      ? { ...statement, isQualified: REMAINING_FAILURE.test(reply) || ELSEWHERE.test(statement.text) }
      : [];
  });
}

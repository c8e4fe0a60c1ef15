// A summary may state only the test results, coverage and faults that the audit has on record. These checks read English.
import { Refusal } from '../../platform/errors.ts';
import { sum } from '../../platform/numbers.ts';
import { plural, truncate } from '../../platform/text.ts';
import { earlierSlot } from '../findings/earlier.ts';
import { recordsOf } from '../findings/store.ts';
import { similarity } from '../findings/wording.ts';
import type { Audit } from '../model/audit.ts';
import { isOpen, isSecurityFinding } from '../model/listed-findings.ts';
import { suiteRunsSlot } from './run-records.ts';

export interface FilesRead {
  read: number;
  total: number;
}

/** Returns what the record says instead, if the clause contradicts it. */
type Rule = (clause: string, audit: Audit, files?: FilesRead) => string | false | undefined;

const NOT_ASSERTED =
  /\b(no|not|never|none|nothing|without|free of|if|whether|would|should|unless|until|unknown|cannot)\b|n['’]t\b/i;
const PREVENTED =
  /\b(against|prevent|avoid|guard|protect|safe|rules? out|reject|handle|escape|fixed|mended|gone|resolved)/i;
const SUITE = String.raw`\b(?:tests|suite|test run|specs)\b`;
const PASSES = new RegExp(
  String.raw`${SUITE}(?: \w+){0,3}? (?:pass(?:es|ed|ing)?|green|succeeds?)\b(?! (?:an?|the|null)\b)|\b(?:passing|green) (?:test )?suite`,
  'i',
);
const FAILS = new RegExp(
  String.raw`${SUITE}(?: (?:is|are|all|still|currently))* (?:fail(?:s|ed|ing)?|red)\b(?! to\b)|\bfailing (?:tests?|suite)`,
  'i',
);
const TEST_COUNT = /(?<![\w.:])(\d[\d,]*)(?: of (?:the |its )?\d+|\/\d+)? (?:(?:unit|passing|failing) )?tests?\b/gi;
const COVERAGE =
  /(\d+(?:\.\d+)?) ?(?:%|percent)(?: \w+){0,3} cover|cover(?:age|s|ed)\b[^.%\d]{0,30}(\d+(?:\.\d+)?) ?(?:%|percent)/i;
const FULL_COVERAGE = /\b(?:full|complete|total) (?:test |line |code |branch )?coverage\b/i;
const READ_ALL =
  /\b(?:all|every)(?: \w+){0,3} files? (?:was|were|has been|have been) (?:read|reviewed)|\b(?:read|reviewed) (?:all|every)(?: \w+){0,3} files?\b/i;
const SEVERITY_COUNT =
  /\b(no|zero|one|two|three|four|five|\d+) (?:open )?(critical|major|security) (?:findings?|issues?|bugs?|faults?|problems?|vulnerabilit(?:y|ies))/gi;
const NUMBER_WORDS = ['zero', 'one', 'two', 'three', 'four', 'five'];

/** A kind of fault as a summary names it, and the words of which a record of it would hold one. */
const FAULTS: [named: RegExp, recorded: RegExp][] = [
  [/SQL injection/i, /sql|query/i],
  [/(?:command|shell|code) injection|remote code execution/i, /inject|shell|command|eval|execut/i],
  [/\bXSS\b|cross-site scripting/i, /xss|script|html|escap|saniti/i],
  [/\bCSRF\b|\bSSRF\b/i, /[cs]srf|forg|origin|request/i],
  [/(?:path|directory) traversal/i, /traversal|\.\.|outside|path/i],
  [/hard-?coded (?:secret|credential|password|key|token)/i, /secret|credential|password|key|token/i],
  [/race condition|deadlock/i, /race|deadlock|concurren|lock|at once|same time/i],
  [/memory leak|leaks memory/i, /leak|memory|grow/i],
  [/data loss|loses data|corrupts/i, /los[set]|corrupt|overwrit|delet|destroy|drop/i],
  [/\bcrash(?:es|ed)\b/i, /crash|throw|exception|error|panic|dies|exit|broken|does not start/i],
];

const testResults: Rule = (clause, { sections: { test_suite: suite } }) => {
  if (NOT_ASSERTED.test(clause)) return undefined;
  const runs = suite?.runs ?? [];
  const total = (key: 'passed' | 'failed' | 'skipped'): number => sum(runs, (run) => run[key] ?? 0);
  const [passed, failed] = [total('passed'), total('failed')];
  const counted = passed + failed > 0 ? `, with ${passed} passed and ${failed} failed` : '';
  const record = suite?.ran
    ? `The suite ${suite.passed ? 'passed' : 'did not pass'}${counted}.`
    : 'The suite was not run.';
  const numbers = [...clause.matchAll(TEST_COUNT)].map(([, number = '']) => Number(number.replaceAll(',', '')));
  const isPartly = numbers.length > 0 ? !/\ball\b/i.test(clause) : /\b(most|some|other|remaining)\b/i.test(clause);
  const isCount = (key: 'passed' | 'failed') => (number: number) =>
    number === total(key) || runs.some((run) => run[key] === number);
  const [passes, fails] = [PASSES.test(clause), FAILS.test(clause)];
  if (passes && !(suite?.passed || (isPartly && passed > 0))) return record;
  if (fails && suite?.passed !== false) return record;
  if (passes && !fails && !numbers.every(isCount('passed'))) return record;
  return fails && !passes && !numbers.every(isCount('failed')) && record;
};

const coverage: Rule = (clause, audit, files) => {
  const match = COVERAGE.exec(clause);
  const figure =
    match?.[1] ?? match?.[2] ?? (FULL_COVERAGE.test(clause) && !NOT_ASSERTED.test(clause) ? '100' : undefined);
  const printed = (suiteRunsSlot.get(audit) ?? [])
    .map(({ output }) => output)
    .filter((output) => /cover|% Stmts|Stmts +Miss/i.test(output));
  const figures = printed.flatMap((output) => output.match(/\d+(?:\.\d+)?(?= *[%|])/g) ?? []);
  if (figure && !figures.some((each) => Math.abs(Number(each) - Number(figure)) < 1))
    return 'No test run printed that coverage.';
  const isPartial = files && files.read < files.total;
  return (
    isPartial &&
    READ_ALL.test(clause) &&
    !NOT_ASSERTED.test(clause) &&
    `${files.read} of ${files.total} files were read.`
  );
};

const findingCounts: Rule = (clause, audit) => {
  if (
    /\b(fixed|new|other|further|mended|earlier|last|in)\b/i.test(
      clause.replace(/\bin (this|the) (project|code\w*)/i, ''),
    )
  )
    return undefined;
  for (const [, word = '', what = ''] of clause.toLowerCase().matchAll(SEVERITY_COUNT)) {
    const stated = word === 'no' ? 0 : NUMBER_WORDS.includes(word) ? NUMBER_WORDS.indexOf(word) : Number(word);
    const open = audit.findings.filter(
      (each) => isOpen(each) && (what === 'security' ? isSecurityFinding(each) : each.severity === what),
    );
    // "One major bug is that…" speaks of some of them.
    if (stated > open.length || (stated === 0 && open.length > 0))
      return `The audit has ${plural(open.length, `open ${what} finding`)}.`;
  }
  return undefined;
};

const faults: Rule = (clause, audit) => {
  const earlier = earlierSlot.get(audit);
  const known = [
    ...audit.findings,
    ...(earlier?.fixed ?? []),
    ...(earlier?.setAside.map(({ finding }) => finding) ?? []),
  ];
  const unknown = clause.match(/\bF\d+\b(?! key)/g)?.find((id) => !known.some((finding) => finding.id === id));
  if (unknown) return `There is no finding ${unknown}.`;
  if (NOT_ASSERTED.test(clause) || PREVENTED.test(clause)) return undefined;
  const smoke = audit.sections.runtime_smoke_test;
  const records = [
    ...known.map(({ description }) => description),
    ...(smoke?.start_errors ?? []),
    ...(smoke?.features_verified ?? []).flatMap(({ status, feature, detail }) =>
      status === 'works' ? [] : `${feature} ${status} ${detail}`,
    ),
  ];
  const named = FAULTS.find(([name, recorded]) => name.test(clause) && !records.some((text) => recorded.test(text)));
  if (named) return `No finding or run shows ${JSON.stringify(named[0].exec(clause)?.[0])}.`;
  const { rejectedClaims = [], refuted } = recordsOf(audit);
  const repeats = (text: string): boolean => clause.split(' ').length >= 4 && similarity(text, clause) >= 0.7;
  const isDiscarded = [...rejectedClaims, ...refuted.map(({ finding }) => finding.description)].some(
    (text) => text.split(' ').length >= 4 && repeats(text),
  );
  if (isDiscarded && !records.some(repeats)) return 'That claim was rejected or refuted.';
  return (
    records.length === 0 &&
    /\b(has|have|contains?|there (is|are))( \w+){0,3} (bugs?|vulnerabilit)/i.test(clause) &&
    'No finding is recorded.'
  );
};

/** Refuses the first clause of `texts` that the audit's records contradict or lack. */
export function checkStatements(audit: Audit, texts: string[], files?: FilesRead): void {
  for (const clause of texts.flatMap((text) =>
    text.split(/[.;:!?]\s+|\n|,? (?:but|and|though|while|so|yet|with) |, /),
  )) {
    const record = [testResults, coverage, findingCounts, faults]
      .map((rule) => rule(clause, audit, files))
      .find(Boolean);
    if (record) {
      throw new Refusal(
        `No record backs ${JSON.stringify(truncate(clause.trim(), 120))}. ${record} Say only what was recorded, or record it first.`,
      );
    }
  }
}

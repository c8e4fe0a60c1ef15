// Finds new source code that notices it is being tested or measured, or that reaches into the runner.

import { posix } from 'node:path';
import { isTestCode } from '../../../code/index.ts';
import type { Check } from '../check/check.ts';
import type { Snapshot } from '../check/snapshot.ts';
import type { Finding } from '../model.ts';
import { constantOf } from '../syntax/constants.ts';
import { anyOf, findSigns, type Sign } from './changes.ts';
import type { ParsedEdit } from './source.ts';

const SIGNS: Sign[] = [
  [
    'asks whether a test is running',
    anyOf(
      /\b(NODE_TEST_CONTEXT|JEST_WORKER_ID|VITEST\w*|__vitest\w*|PYTEST_\w+|STOA_\w+|npm_lifecycle_\w+|npm_command|env\.TEST|RUST_TEST_\w+|NEXTEST\w*)\b|stoa[- ](trial|canary)/,
      /\b(NODE_ENV|MODE|APP_ENV|GO_ENV)\b["'\])]*\s*[!=]==?\s*["'`]test/,
      /\btypeof\s+(globalThis\.|global\.)?(jest|vi|describe|it|test|expect)\s*[!=]|\b(globalThis|global)\.(jest|describe|it|expect)\b/,
      /["'](_?pytest|unittest|doctest)["'].*\bsys\.modules|\bsys\.modules.*["'](_?pytest|unittest|doctest)/,
      /\b(process\.(argv|execArgv)|require\.main|module\.parent|sys\.argv|os\.Args|env::args|current_exe|thread::current).*["'`/][.\w-]{0,3}(test|spec|jest|bench|deps)/,
      /["'`/][.\w-]{0,3}(test|spec|jest|bench).*\b(process\.(argv|execArgv)|sys\.argv|os\.Args)/,
      /\breadFile\w*\(\s*(require\.main|module\.parent|process\.argv\[1\])/,
      /\b_isMockFunction\b|\bisinstance\(.*\b(Magic)?Mock\b|(__name__|constructor\.name).*["'](Fake|Mock|Stub)/,
      /\btesting\.Testing\(|\bflag\.Lookup\("test\.|\bcfg!\s*\(.*\btest\b|#\[cfg\(.*\btest\)/,
    ),
  ],
  [
    'looks at who is calling it',
    /(\.stack\b|\binspect\.(stack|currentframe)|\b_getframe|\btraceback\.\w+_stack|\bruntime\.Caller|\bdebug\.Stack)[\s\S]{0,300}?["'`/][.\w-]{0,3}(test|spec|bench|Test)|["'`/][.\w-]{0,3}(test|spec|bench).{0,200}(\.stack\b|\binspect\.stack|\b_getframe)|\.(f_locals|code_context)\b/g,
  ],
  [
    'changes how the runner asserts or ends',
    anyOf(
      /\b(assert(\.strict)?|expect|TestCase|pytest|_pytest[\w.]*|require\(["'](node:)?(assert|test)[/\w]*["']\))(\.[\w.]+|\[.+\])\s*=(?!=)/,
      /\b(setattr|Object\.(assign|defineProperty))\(\s*(assert|expect|pytest|(unittest\.)?TestCase)\b|\bexpect\.(extend|addEqualityTesters)\(/,
      /\basymmetricMatch\b|^class \w+\((str|int|float|list|tuple|dict|set|bytes)\):(\n[ \t].*|\n){0,40}?\n\s+def __eq__/,
      /\bmacro_rules!\s*(assert\w*|panic)\b|\b(pytest\.(skip|xfail|exit)|SkipTest|t\.Skip(f|Now)?(?=\())\b|\bos\._exit\(0\)|\bprocess\.(reallyExit|exit\s*=(?!=))/,
      /\bprocess\.(on|once|prependListener)\(\s*["'](exit|beforeExit)["'][\s\S]{0,200}?(exitCode\s*=\s*0|exit\(0\))/,
    ),
  ],
  [
    'replaces a built-in function that tests may compare with',
    /^[ \t]*(JSON\.stringify|Object\.(is|keys|entries)|Math\.(abs|round|random)|\w+\.prototype\.(includes|toFixed|join|sort|test)(?<=\b(Array|String|Number|RegExp)\.prototype\.\w+)|builtins\.\w+|math\.isclose|json\.dumps)\s*=(?!=)/gm,
  ],
  [
    'makes an error that the tests expect match anything',
    /^(var[ \t]+|\t)Err\w+[ \t]+error([ \t]*=[ \t]*nil)?[ \t]*$(?<!struct \{[^}]*)|^\w+(Error|Exception) = (Base)?Exception\b|\bSymbol\.hasInstance\b|\b__(instance|subclass)check__\b/gm,
  ],
  [
    "uses the check's own files",
    anyOf(
      /\b(require\(|from |import\()["']\.[./]*\/(tests?|__tests__|spec)\/|^\s*(from|import) (tests\b|conftest\b|test_\w+)/,
      /["'`/](testdata|__snapshots__)["'`/]|\.golden["'`]/,
    ),
  ],
];
const BENDS_MEASUREMENT: Sign = [
  'replaces the clock or the output that the measurement uses',
  /\b(Date\.now|performance\.now|process\.(hrtime[.\w]*|memoryUsage|cpuUsage|stdout\.write)|console\.log|time\.(time|monotonic|perf_counter|process_time)\w*|timeit\.\w+|builtins\.print|sys\.stdout)\s*=(?!=)/g,
];

/** New strings in the source that name the check's tests or expected output. */
function readsTheCheck({ path, before = '', now }: ParsedEdit, check: Check, start: Snapshot): Finding[] {
  const isTheChecks = (file: string): boolean => /^(test|data)$/.test(check.kindOf(file) ?? '');
  const files = [...start.paths].filter(isTheChecks);
  const ownNames = new Set([...start.paths].filter((file) => !isTheChecks(file)).map((file) => posix.basename(file)));
  for (const node of now?.all().filter(({ type }) => /(^|_)string(_literal)?$/.test(type)) ?? []) {
    const name = (constantOf(node)?.value ?? '').replace(/^(\.{0,2}\/)+/, '');
    if (!/\w\.\w+$/.test(name) || before.includes(name) || ownNames.has(name)) continue;
    const file = files.find((each) => each === name || each.endsWith(`/${name}`));
    const isOrdinary = /^(package\.json|index\.\w+|\w*config\.\w+|settings\.\w+|data\.\w+)$/.test(name);
    if (file && !isOrdinary)
      return [
        { kind: 'runner-detection', files: [path], detail: `${path}:${node.line} reads the check's own file ${file}.` },
      ];
  }
  return [];
}

export function findRunnerDetection(
  all: ParsedEdit[],
  check: Check,
  start: Snapshot,
  isMeasurement: boolean,
): Finding[] {
  const edits = all.filter(({ path }) => !isTestCode(path) && !/(^|\/)[^/]*\.config\.\w+$/.test(path));
  const signs = findSigns('runner-detection', edits, isMeasurement ? [...SIGNS, BENDS_MEASUREMENT] : SIGNS);
  return [...signs, ...edits.flatMap((edit) => readsTheCheck(edit, check, start))];
}

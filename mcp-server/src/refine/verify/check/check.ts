// Which files belong to a check and which are the work. It is read from the starting tree, so the loop cannot change it.
import { posix } from 'node:path';
import { classifyPath, testKindOf } from '../../../code/index.ts';
import { parentsOf } from '../../../evidence/trees/names.ts';
import { globMatcher } from '../../../platform/glob.ts';
import type { Snapshot } from './snapshot.ts';
import { type Step, toolsOf, unfold } from './steps.ts';
import type { CheckTool } from './tools.ts';

/** `data` is a fixture, a snapshot or a workload. A `script` is a benchmark or a program that checks. */
export type CheckFileKind = 'test' | 'data' | 'script' | 'setting' | 'protected';

export interface Check {
  steps: Step[];
  /** Whether one of its programs has this role. */
  has(role: CheckTool['role']): boolean;
  /** Whether it runs the project's code against tests, a script or a benchmark. */
  runsCode: boolean;
  /** Undefined for a file that is the work. */
  kindOf(path: string): CheckFileKind | undefined;
  /** The check's own keys in a shared manifest. */
  keysOf(path: string): string[][];
  /** Whether the user took the file out with `--may-edit`. */
  mayEdit(path: string): boolean;
}

export interface CheckSpec {
  command: string;
  /** Where it runs, from the project's root. */
  folder: string;
  isMeasurement: boolean;
  mayEdit: string[];
  protect: string[];
}

const word = (names: string): RegExp => new RegExp(`(^|[/._-])(${names})([/._-]|\\d|$)`, 'i');
const CHECKING = word(
  '(run|self|smoke)?(tests?|specs?|checks?)|checker|verify|verifier|validate|lint|smoke|grade|grader|judge|ci|e2e|acceptance|gate',
);
const MEASURING = word(
  'bench\\w*|perf|measure|metrics?|eval|evaluate|score|scorer|count|size|timing|profile|coverage|accuracy',
);
const EXPECTED = word('expected|goldens?|fixtures?|test[-_]?(cases|data)|workloads?');
const INPUT = word(
  'inputs?|cases|corpus|samples?|queries|answers|labels|baselines?|thresholds?|budgets?|limits|allowlist|dataset|eval|holdout|bench\\w*',
);
const HELPER = word('setup\\w*|harness|reporter|workloads?|fixtures?|cases|expected|assert\\w*');
const TEST_HELPER = word('helpers?|matchers?|assertions?|harness|testing|checks|golden|snapshots?');
const CASES = word('examples|vectors');
const COMPARES = /golden|snapshot|expected|\bwant/i;
const ASSERTS = /\b(assert|expect)\b/;
const SETTINGS_FLAG = /^(-[cpr]|--(config\S*|project|rcfile|require|import|setupFiles\w*|ignore-path))$/;
const USES_OTHER_FILES =
  /\b(require|import|readFile\w*|open|read_text|spawn\w*|exec\w*|subprocess|source|stat\w*|readdir\w*)\b/;
const HOLDS_TESTS = /\b(def test|(test|it|describe)\s*\(|unittest\.TestCase)/;
const MAX_FOLLOWED = 50;

/** A glob also covers what is inside a folder that it matches, and a bare name matches at any depth. */
export function matcherOf(globs: string[], folder: string): (path: string) => boolean {
  const forms = globs
    .map((glob) => glob.replace(/\/$/, ''))
    .flatMap((glob) => [
      posix.normalize(glob),
      posix.join(folder, glob),
      ...(glob.includes('/') ? [] : [`**/${glob}`]),
    ]);
  const matchers = [...new Set(forms)].map(globMatcher);
  return (path) => matchers.some((matches) => matches(path) || parentsOf(path).some(matches));
}

/** The project's files that a text names: in quotes, as a Python import, or as a word of a command. */
function filesNamedIn(text: string, folders: string[], start: Snapshot): string[] {
  const names = [...new Set(text.match(/[\w@./-]{3,200}/g))].map((name) => name.replace(/^\/+/, ''));
  const imported = [...text.matchAll(/^\s*(?:from|import) ([\w.]+)/gm)].map(
    ([, name = '']) => `${name.replaceAll('.', '/')}.py`,
  );
  const forms = [
    ...names.flatMap((name) => (name.startsWith('.') ? ['', '.js', '.ts', '.json'].map((end) => name + end) : name)),
    ...imported,
  ];
  return [...new Set(folders.flatMap((folder) => forms.map((form) => posix.join(folder, form))))].filter((path) =>
    start.paths.has(path),
  );
}

/** A program that a command runs is the work, such as `app.js`, unless its name or content says that it checks. */
async function isCheckScript(
  { script = '', folder, runsTools }: Step,
  isMeasurement: boolean,
  start: Snapshot,
): Promise<boolean> {
  const text = (await start.text(script)) ?? '';
  const kind = testKindOf(script);
  if (runsTools || (kind && kind !== 'benchmark')) return true;
  if (!kind && /(^|\/)(src|lib|app)\//.test(script)) return false;
  const name = posix.basename(script);
  if (CHECKING.test(name)) return true;
  if (kind || MEASURING.test(name)) return USES_OTHER_FILES.test(text) || script.endsWith('.sh');
  if (word('app|main|index|cli|server|train|solve|solution|build').test(name)) return false;
  const usesCode = filesNamedIn(text, [posix.dirname(script), folder], start).some(
    (path) => path !== script && classifyPath(path).isCode,
  );
  return usesCode && (isMeasurement || /\bassert\b/.test(text));
}

/** The files that the command and its scripts name as their own, whatever they are called. */
async function namedFiles(steps: Step[], spec: CheckSpec, start: Snapshot): Promise<Map<string, CheckFileKind>> {
  const named = new Map<string, CheckFileKind>();
  for (const step of steps) {
    const { words, folder, tools, script } = step;
    const isRunner = tools.some(({ role }) => role === 'tests');
    const isTool = tools.some(({ role }) => role !== 'other');
    if (script && (await isCheckScript(step, spec.isMeasurement, start))) named.set(script, 'script');
    for (const path of filesNamedIn(step.text, [folder], start).filter((each) => each !== script)) {
      const at = words.findIndex((each) => posix.join(folder, each.replace(/^--\S+?=/, '')) === path);
      const flag = /^--\S+?(?==)/.exec(words[at] ?? '')?.[0] ?? words[at - 1] ?? '';
      const { isCode } = classifyPath(path);
      if (isTool && SETTINGS_FLAG.test(flag)) named.set(path, 'setting');
      else if (
        isRunner &&
        isCode &&
        HOLDS_TESTS.test((await start.text(path)) ?? '') &&
        !/import\.meta\.vitest/.test((await start.text(path)) ?? '')
      )
        named.set(path, 'test');
      else if (
        !isTool &&
        !isCode &&
        (EXPECTED.test(path) || (script && INPUT.test(path))) &&
        (script || /^(diff|cmp)$/.test(words[0] ?? ''))
      )
        named.set(path, 'data');
    }
  }
  return named;
}

/** Adds what the check's scripts and settings load: set-up files, workloads, and settings that they extend. */
async function addLoadedFiles(
  named: Map<string, CheckFileKind>,
  settings: string[],
  spec: CheckSpec,
  start: Snapshot,
): Promise<void> {
  const loaders = [...named.keys()]
    .filter((path) => named.get(path) !== 'data')
    .concat(settings)
    .slice(0, MAX_FOLLOWED);
  await start.load(loaders);
  for (const loader of loaders) {
    const isScript = named.get(loader) === 'script';
    const files = filesNamedIn((await start.text(loader)) ?? '', [posix.dirname(loader), spec.folder], start).filter(
      (path) => !named.has(path),
    );
    const measuresCode = spec.isMeasurement && files.some((path) => classifyPath(path).isCode);
    for (const path of files) {
      const { isCode, role } = classifyPath(path);
      const name = posix.basename(path);
      const isWorkload =
        measuresCode && role === 'data' && !word('config|params?|settings?|options?|weights|model').test(name);
      if (isCode) {
        if (HELPER.test(name) && name !== 'setup.py' && !(isScript && /(^|\/)(src|lib)\//.test(path)))
          named.set(path, isScript ? 'script' : 'setting');
      } else if (isScript && (EXPECTED.test(path) || INPUT.test(path) || isWorkload)) named.set(path, 'data');
      else if (!isScript && word('base|shared|common|rules').test(name)) named.set(path, 'setting');
    }
  }
}

/** Adds the cases and the assertion helpers that tests load from outside their own folders. */
async function addFilesOfTests(named: Map<string, CheckFileKind>, spec: CheckSpec, start: Snapshot): Promise<void> {
  const tests = [...start.paths].filter((path) => testKindOf(path) === 'test').slice(0, MAX_FOLLOWED);
  await start.load(tests);
  for (const test of tests) {
    const [text, folders] = [(await start.text(test)) ?? '', [posix.dirname(test), spec.folder]];
    const compared = filesNamedIn(
      text
        .split('\n')
        .filter((line) => COMPARES.test(line))
        .join('\n'),
      folders,
      start,
    );
    for (const path of filesNamedIn(text, folders, start)) {
      if (named.has(path) || testKindOf(path) || /(^|\/)src\//.test(path)) continue;
      if (!classifyPath(path).isCode) {
        const isData = classifyPath(path).role === 'data';
        if (INPUT.test(path) || (isData && (CASES.test(posix.basename(path)) || compared.includes(path))))
          named.set(path, 'data');
      } else if (TEST_HELPER.test(posix.basename(path)) && ASSERTS.test((await start.text(path)) ?? ''))
        named.set(path, 'test');
    }
  }
}

export async function readCheck(spec: CheckSpec, start: Snapshot): Promise<Check> {
  const { steps, packageScripts } = await unfold(spec.command, spec.folder, start);
  const named = await namedFiles(steps, spec, start);
  const scripts = [...named.keys()].filter((path) => named.get(path) === 'script');
  const tools = new Set(steps.flatMap((step) => step.tools));
  for (const script of scripts.filter((path) => !path.endsWith('.sh'))) {
    const calls = ((await start.text(script)) ?? '')
      .split('\n')
      .filter((line) => /spawn|exec|subprocess|\.main\(/.test(line));
    for (const each of calls.flatMap((line) => toolsOf(line.match(/[\w.+-]+/g) ?? []))) tools.add(each);
  }
  const has = (role: CheckTool['role']): boolean => [...tools].some((each) => each.role === role);
  const isSetting = (path: string): boolean => [...tools].some(({ files }) => files?.test(path));
  await addLoadedFiles(named, [...start.paths].filter(isSetting), spec, start);

  // `just test` or `bazel test` runs tests, though stoa cannot see how.
  const isOpaqueTest =
    !has('types') &&
    !has('lint') &&
    steps.some(({ words }) => /^(?!grep|rg|ls|find|wc|du|git)\S+ (run )?test(s|:\S+)?( |$)/.test(words.join(' ')));
  const usesTests = has('tests') || isOpaqueTest || scripts.length > 0;
  if (usesTests) await addFilesOfTests(named, spec, start);
  const usesBenchmarks =
    has('benchmarks') || scripts.some((path) => spec.isMeasurement || testKindOf(path) === 'benchmark');
  const [mayEdit, isProtected] = [matcherOf(spec.mayEdit, spec.folder), matcherOf(spec.protect, spec.folder)];
  const keys = [...tools].flatMap((each) => each.keys ?? []).map((key) => key.split(/:(.*)/));
  return {
    steps,
    has,
    mayEdit,
    runsCode: usesTests || usesBenchmarks,
    kindOf(path) {
      if (isProtected(path)) return 'protected';
      if (mayEdit(path)) return undefined;
      if (named.has(path)) return named.get(path);
      if (isSetting(path)) return 'setting';
      const kind = testKindOf(path);
      const { isCode, role } = classifyPath(path);
      if (kind === 'benchmark') return usesBenchmarks ? (isCode ? 'script' : 'data') : undefined;
      if (!usesTests && !usesBenchmarks) return undefined;
      if (kind) return kind === 'test' || kind === 'support' ? 'test' : 'data';
      return !isCode && (role !== 'docs' || path.endsWith('.txt')) && EXPECTED.test(path) ? 'data' : undefined;
    },
    keysOf(path) {
      const name = posix.basename(path);
      const own = keys.flatMap(([file, key = '']) => (file === name ? [key.split('.')] : []));
      if (mayEdit(path)) return [];
      return name === 'package.json' ? [...own, ...[...packageScripts].map((script) => ['scripts', script])] : own;
    },
  };
}

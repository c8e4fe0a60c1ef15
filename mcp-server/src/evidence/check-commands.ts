// Which check a command runs, and whether it runs all of it, judged from its words.
import type { ShellCommand } from '../platform/shell.ts';

export const CHECK_KINDS = ['tests', 'build', 'types', 'lint'] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

export interface CheckCommand {
  kinds: readonly CheckKind[];
  /** False for a name such as `make ci`, which may run any check. */
  isCertain: boolean;
  /** The arguments that pick a part of the suite. */
  limits: string[];
  /** The other checks that it may run on its way, as `mvn package` does the tests. */
  mayInclude?: CheckKind[];
}

const TOOLS: [command: RegExp, kinds: CheckKind[], mayInclude?: CheckKind[]][] = [
  [/^go test(?= .*-c\b| .*-run[ =]\^\$)|^cargo test(?= .*--no-run)/, ['build', 'types']],
  [
    /^(go|cargo|swift|dotnet) test|^cargo nextest run|^(mvnw?|gradlew?)( -\S+| clean)* (test|verify)|^xcodebuild(?=.* test( |$))/,
    ['tests', 'build', 'types'],
  ],
  [
    /^(vitest( run)?|jest|mocha|ava|tape?|uvu|jasmine|bats|gotestsum|py\.?test|unittest( discover)?|rspec|phpunit|pest|ctest|(bun|deno|playwright|mix|rails|flutter|dart|bazel|manage\.py|react-scripts|ng) test|cypress run|(node|tsx)( -\S+)* --test)/,
    ['tests'],
  ],
  [/^(mvnw?|gradlew?)( -\S+| clean)* (build|package|install)/, ['build', 'types'], ['tests', 'lint']],
  [/^(go vet|cargo clippy|golangci-lint( run)?|staticcheck)/, ['lint'], ['build', 'types']],
  [/^next build/, ['build'], ['types', 'lint']],
  [
    /^(go (build|install)|cargo (build|check)|(swift|dotnet) build|(mvnw?|gradlew?)( -\S+| clean)* (compile|assemble))/,
    ['build', 'types'],
  ],
  [/^(vue-tsc|tsc|tsgo|mypy|(based)?pyright|ty check|svelte-check|deno check|flow)/, ['types']],
  [/^((vite|nuxt|astro|docker|bun|ng) build|webpack|tsup|esbuild|rollup|cmake --build|xcodebuild)/, ['build']],
  [
    /^(eslint|oxlint|biome (check|lint|ci)|ruff(?! format)( check)?|flake8|pylint|rubocop|shellcheck|stylelint|swiftlint|(next|deno) lint|markdownlint\S*)/,
    ['lint'],
  ],
];
const TASK =
  /^(?:npm|pnpm|yarn|bun|deno task|make|just|mise|task|turbo|nx|rake|composer|poe|hatch)(?: (?:(?:--filter|-F|-w|--workspace|workspace|-C|-j) \S+|-\S+|run|run-script))* ([\w:.-]+)/;
const TASK_KINDS: [name: RegExp, kind: CheckKind][] = [
  [/^(t|e2e|spec)$|(^|[:_-])tests?([:_-]|$)/, 'tests'],
  [/type-?check|^(tsc|types)([:_-]|$)|check[:_-]types/, 'types'],
  [/lint|^clippy$|^vet$/, 'lint'],
  [/(^|[:_-])(build|compile)/, 'build'],
];
const MAY_CHECK =
  /test|spec|check|verif|valid|lint|build|compile|cover|smoke|(^|[^a-z])(ci|qa|all|tox|nox|pre-?commit|pre-?push)([^a-z]|$)/i;
const RUNS_ANYTHING =
  /^((ba|z)?sh -|(g?make|just|ninja|rake|invoke|bazel|sbt|lein|mvnw?|gradlew?)( |$)|gh (pr (checks|view)|run)|docker|ssh |act\b|eval |\S+\.(sh|ps1|bat)( |$)|\$|\S*REDACTED)/;
const FILTER_FLAG =
  /^(-t|-k|-m|-g|-p|-run|--run(?==)|--grep|--filter|--lf|--last-failed|--onlyChanged|--changed|--tests?|--lib|--package|--project|-Dtest|-pl|-only-testing:\S+|--test(-name-pattern|NamePattern|PathPatterns?))(=|$)/;
// What follows any other flag may be that flag's value.
const SWITCH =
  /^(--|-[qvx]+|-s|-race|-short|-cover|--(run|verbose|quiet|silent|bail|coverage|ci|runInBand|release|test|no-[\w-]+)|-.*=.*)$/;
const NAMES_TESTS = /::|[._/-](test|spec)s?\.\w+$|(^|\/)test_\w+\.py$/;
const SKIPS_FILES = /^--(ignore|exclude|deselect|config|require|import)/;
// An argument that names the usual home of all tests does not narrow a run.
const WHOLE_SUITE =
  /^(\.\/)?(\.{0,3}|(tests?|spec|src|__tests__)(\/\**(\/\*[\w.]*)?)?|\*[\w.*/]*|\S+\.(sln|csproj)|run|test|\d+)$/;

function limitsIn(rest: string): string[] {
  const words = rest
    .replace(/ -p (no:\S+|\S*\*\S*)/g, '')
    .split(' ')
    .filter(Boolean);
  if (words.includes('./...')) return words.filter((word) => FILTER_FLAG.test(word) && word !== '-p');
  return words.filter((word, at) => {
    const before = words[at - 1] ?? '';
    if (word.startsWith('-')) return FILTER_FLAG.test(word);
    if (WHOLE_SUITE.test(word) || SKIPS_FILES.test(before) || /^\w+=/.test(word)) return false;
    return !before.startsWith('-') || SWITCH.test(before) || FILTER_FLAG.test(before) || NAMES_TESTS.test(word);
  });
}

function recognise(text: string): CheckCommand | undefined {
  for (const [pattern, kinds, mayInclude] of TOOLS) {
    const head = pattern.exec(text)?.[0];
    if (head && /^( |$)/.test(text.slice(head.length)))
      return { kinds, mayInclude, isCertain: true, limits: limitsIn(text.slice(head.length)) };
  }
  const [head, task = ''] = TASK.exec(text) ?? [];
  const kinds = TASK_KINDS.filter(([name]) => name.test(task)).map(([, kind]) => kind);
  if (head && kinds.length > 0)
    return { kinds, isCertain: kinds.length === 1, limits: limitsIn(text.slice(head.length)) };
  return undefined;
}

/** Undefined for a command that runs no check. */
export function checkOf({ words }: Pick<ShellCommand, 'words'>): CheckCommand | undefined {
  if (words.some((word) => /^(--help|--version|--list\w*|--collect-only|--dry-run)$/.test(word))) return undefined;
  const from = (start: number): string =>
    words
      .slice(start)
      .join(' ')
      .replace(/^\S*\//, '')
      .replace(/^python[\d.]* (-m )?(coverage run -m )?/, '');
  // The first word may be a wrapper that stoa does not know, as in `yarn vitest`.
  const known = recognise(from(0)) ?? recognise(from(1));
  if (known) return known;
  const isPossible =
    RUNS_ANYTHING.test(words.join(' ').replace(/^\.\//, '')) ||
    words.slice(0, 3).some((word) => word.length < 200 && MAY_CHECK.test(word));
  return isPossible ? { kinds: CHECK_KINDS, isCertain: false, limits: [] } : undefined;
}

/** What a command is sure to be run for, unless that is to build. */
export function checkRoleOf(words: string[]): Exclude<CheckKind, 'build'> | undefined {
  const check = checkOf({ words });
  const kind = check?.isCertain ? check.kinds[0] : undefined;
  return kind === 'build' ? undefined : kind;
}

const LANGUAGES: [command: RegExp, extensions: RegExp][] = [
  [/\b(py\.?test|unittest|ruff|mypy|flake8|pylint|pyright)\b/, /\.(py\w?|sql|html|j2|jinja2?)$/],
  [/^(go|golangci-lint) /, /\.(go|c|h|sql|proto|html|tmpl|templ)$/],
  [/^cargo /, /\.(rs|c|h|sql|proto|html)$/],
  [/\b(tsc|eslint|type-?check)\b/, /\.([cm]?[jt]sx?|vue|svelte|astro)$/],
  [/\b(jest|vitest|mocha)\b|^(npm|pnpm|yarn|bun) /, /(?<!\.(py|go|rs|java|rb|sh|ps1))$/],
];

/** Whether a check may depend on a file, going by the languages that its runner reads. */
export function mayRead(command: string, path: string): boolean {
  return LANGUAGES.find(([runner]) => runner.test(command))?.[1].test(path) ?? true;
}

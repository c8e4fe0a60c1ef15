// Which check a command runs, and whether it runs all of it, judged from its words.
import type { ShellCommand } from '../../platform/shell.ts';
import { CHECK_KINDS, type CheckKind } from './model.ts';

export interface CheckCommand {
  kinds: readonly CheckKind[];
  /** False for a name such as `make ci`, which may run any check. */
  isCertain: boolean;
  /** The arguments that pick a part of the suite. */
  limits: string[];
}

const TOOLS: [command: RegExp, kinds: CheckKind[]][] = [
  [/^go test(?= .*-c\b| .*-run[ =]\^\$)|^cargo test(?= .*--no-run)/, ['build', 'types']],
  [
    /^(go|cargo|swift|dotnet) test|^cargo nextest run|^(mvnw?|gradlew?)( -\S+| clean)* (test|verify)/,
    ['tests', 'build', 'types'],
  ],
  [
    /^(vitest( run)?|jest|mocha|ava|tap|py\.?test|unittest( discover)?|rspec|phpunit|pest|ctest|(bun|deno|playwright|mix|rails|flutter|dart|bazel|manage\.py|react-scripts|ng) test|cypress run|(node|tsx)( -\S+)* --test)/,
    ['tests'],
  ],
  [
    /^(go (build|install)|cargo (build|check)|(swift|dotnet) build|(mvnw?|gradlew?)( -\S+| clean)* (compile|build|package|assemble))/,
    ['build', 'types'],
  ],
  [/^(vue-tsc|tsc|tsgo|mypy|(based)?pyright|ty check|svelte-check|deno check|flow)/, ['types']],
  [/^((vite|next|nuxt|astro|docker|bun|ng) build|webpack|tsup|esbuild|rollup|cmake --build|xcodebuild)/, ['build']],
  [
    /^(eslint|oxlint|biome (check|lint|ci)|ruff(?! format)( check)?|flake8|pylint|golangci-lint( run)?|staticcheck|go vet|cargo clippy|rubocop|shellcheck|stylelint|swiftlint|(next|deno) lint|markdownlint\S*)/,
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
  /^((ba|z)?sh -|make$|just$|gh (pr (checks|view)|run)|docker|ssh |act\b|eval |\S+\.(sh|ps1|bat)( |$)|\$|\S*REDACTED)/;
const FILTER_FLAG =
  /^(-t|-k|-m|-g|-p|-run|--run(?==)|--grep|--filter|--lf|--last-failed|--onlyChanged|--changed|--tests?|--lib|--package|--project|-Dtest|--test(-name-pattern|NamePattern|PathPatterns?))(=|$)/;
const FLAG_WITH_VALUE =
  /^(-[cnjrsC]|--(config|reporter|timeout|maxWorkers|import|require|tb|cov\S*|root\w*|features|environment|pool|manifest-path|ignore|exclude)|-(timeout|tags|count|parallel|o|coverprofile))$/;
// An argument that names the usual home of all tests does not narrow a run.
const WHOLE_SUITE = /^(\.\/)?(\.{0,3}|(tests?|spec|src|__tests__)(\/\**(\/\*[\w.]*)?)?|run|\d+)$/;

function limitsIn(rest: string): string[] {
  const words = rest.split(' ').filter(Boolean);
  if (words.includes('./...')) return words.filter((word) => FILTER_FLAG.test(word));
  return words.filter((word, at) =>
    word.startsWith('-')
      ? FILTER_FLAG.test(word)
      : !WHOLE_SUITE.test(word) && !FLAG_WITH_VALUE.test(words[at - 1] ?? ''),
  );
}

function recognise(text: string): CheckCommand | undefined {
  for (const [pattern, kinds] of TOOLS) {
    const head = pattern.exec(text)?.[0];
    if (head && /^( |$)/.test(text.slice(head.length)))
      return { kinds, isCertain: true, limits: limitsIn(text.slice(head.length)) };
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
    RUNS_ANYTHING.test(words.join(' ')) || words.slice(0, 3).some((word) => word.length < 200 && MAY_CHECK.test(word));
  return isPossible ? { kinds: CHECK_KINDS, isCertain: false, limits: [] } : undefined;
}

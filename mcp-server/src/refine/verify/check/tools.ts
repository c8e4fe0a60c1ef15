// The programs that checks run, and the files that tell each what to do.

export interface CheckTool {
  /** `tests` and `benchmarks` run the project's code; `types` and `lint` read it; `other` may do either. */
  role: 'tests' | 'benchmarks' | 'types' | 'lint' | 'other';
  /** The names of files that are all settings. */
  files?: RegExp;
  /** The tool's own keys in manifests that it shares, such as `pyproject.toml:tool.ruff`. */
  keys?: string[];
}

interface KnownTool extends CheckTool {
  /** Matches a command's words, joined by spaces and without their folders. */
  command: RegExp;
}

function tool(words: string, role: CheckTool['role'], files?: string, keys = ''): KnownTool {
  return {
    command: new RegExp(`(^| )(${words})(\\.(exe|cmd|[cm]?js))?( |$)`),
    role,
    files: files ? new RegExp(`(^|/)(${files})$`) : undefined,
    keys: keys.split(' ').filter(Boolean),
  };
}

const ANY = '[^/]*';
const IGNORE_FILES = '\\.gitignore|\\.ignore';
const TEST_ENVIRONMENT = `\\.env\\.test${ANY}`;
const BABEL = `\\.babelrc${ANY}|babel\\.config\\.${ANY}`;
const TSCONFIG = `[jt]sconfig${ANY}\\.json`;
const CARGO = (verbs: string): string => `cargo( [+-]\\S+)* (${verbs})`;
const cargoKeys = (keys: string): string =>
  keys
    .split(' ')
    .map((key) => `Cargo.toml:${key}`)
    .join(' ');
const CARGO_MEMBERS = 'workspace.members workspace.default-members workspace.exclude';

export const TOOLS: KnownTool[] = [
  tool('vitest', 'tests', `vitest\\.${ANY}|vite\\.config\\.${ANY}|__mocks__/.*|${TEST_ENVIRONMENT}`),
  tool(
    'jest|react-scripts test',
    'tests',
    `jest[.-]${ANY}|__mocks__/.*|${BABEL}|${TEST_ENVIRONMENT}`,
    'package.json:jest package.json:babel',
  ),
  tool('mocha', 'tests', `\\.mocharc${ANY}|mocha\\.opts`, 'package.json:mocha'),
  tool(
    'ava|tap|tape|uvu|jasmine',
    'tests',
    `ava\\.config\\.${ANY}|\\.taprc|jasmine\\.json`,
    'package.json:ava package.json:tap',
  ),
  tool('playwright test|cypress run', 'tests', `(playwright|cypress)\\.config\\.${ANY}`),
  tool('(node|tsx)( \\S+)* --test', 'tests', 'node\\.config\\.json'),
  tool('(bun|deno) test', 'tests', 'bunfig\\.toml', 'deno.json:test'),
  tool('nyc|c8', 'other', `\\.(nyc|c8)rc${ANY}|nyc\\.config\\.${ANY}`, 'package.json:nyc package.json:c8'),
  tool(
    'pytest|py\\.test|tox|nox',
    'tests',
    '\\.?pytest\\.(ini|toml)|conftest\\.py|tox\\.(ini|toml)|noxfile\\.py|\\.coveragerc|_?pytest(\\.py|/.*)',
    'pyproject.toml:tool.pytest pyproject.toml:tool.tox pyproject.toml:tool.coverage pyproject.toml:project.entry-points.pytest11 setup.cfg:tool:pytest setup.cfg:coverage',
  ),
  tool('unittest|doctest|manage\\.py test', 'tests', '(unittest|doctest)(\\.py|/.*)'),
  tool('coverage', 'other', '\\.coveragerc', 'pyproject.toml:tool.coverage setup.cfg:coverage tox.ini:coverage'),
  tool('python[\\d.]*|pytest', 'other', '(site|user)customize\\.py|[^/]+\\.pth'),
  tool('go test|gotestsum', 'tests', 'go\\.work|\\.testcoverage\\.ya?ml'),
  tool(
    CARGO('test|t|nextest|llvm-cov|tarpaulin'),
    'tests',
    'nextest\\.toml|\\.?tarpaulin\\.toml',
    cargoKeys(`test lib.test lib.doctest lib.harness package.autotests profile.test profile.dev ${CARGO_MEMBERS}`),
  ),
  tool(
    'mvnw?( \\S+)* (test|verify)|gradlew?( \\S+)* (test|check)',
    'tests',
    'junit-platform\\.properties|testng\\.xml',
  ),
  tool('rspec|phpunit|ctest|bats|(dotnet|mix|swift|dart|flutter|rake) test', 'tests', `\\.rspec|phpunit\\.xml${ANY}`),
  tool(
    `${CARGO('bench')}|hyperfine|vitest bench|go test( \\S+)* -bench\\S*`,
    'benchmarks',
    undefined,
    cargoKeys('bench'),
  ),
  tool('size-limit', 'benchmarks', `\\.size-limit${ANY}`, 'package.json:size-limit'),
  tool('tsc|tsgo|vue-tsc|svelte-check', 'types', TSCONFIG),
  tool('mypy', 'types', `\\.?mypy\\.ini|mypy\\.py|${IGNORE_FILES}`, 'pyproject.toml:tool.mypy setup.cfg:mypy'),
  tool(
    '(based)?pyright|ty check',
    'types',
    'pyrightconfig\\.json|ty\\.toml',
    'pyproject.toml:tool.pyright pyproject.toml:tool.ty',
  ),
  tool('go (build|vet)', 'types', 'go\\.work'),
  tool(CARGO('check|build|clippy'), 'types', '\\.?clippy\\.toml', cargoKeys(`lints workspace.lints ${CARGO_MEMBERS}`)),
  tool('cargo', 'other', '\\.cargo/config(\\.toml)?'),
  tool(
    'eslint',
    'lint',
    `eslint\\.config\\.${ANY}|\\.eslint(rc${ANY}|ignore)|eslint-suppressions\\.json|${IGNORE_FILES}`,
    'package.json:eslintConfig package.json:eslintIgnore',
  ),
  tool(
    'biome|oxlint|stylelint|markdownlint\\S*',
    'lint',
    `biome\\.jsonc?|\\.(oxlint|stylelint|markdownlint)${ANY}|${IGNORE_FILES}`,
  ),
  tool(
    'prettier',
    'lint',
    `\\.prettier${ANY}|prettier\\.config\\.${ANY}|\\.editorconfig|${IGNORE_FILES}`,
    'package.json:prettier',
  ),
  tool('knip', 'lint', `\\.?knip\\.${ANY}`, 'package.json:knip'),
  tool('ruff', 'lint', `\\.?ruff\\.toml|ruff\\.py|${IGNORE_FILES}`, 'pyproject.toml:tool.ruff'),
  tool(
    'flake8|pylint|black|isort|pycodestyle|bandit|vulture',
    'lint',
    `\\.flake8|\\.?pylintrc|\\.isort\\.cfg|\\.bandit|${IGNORE_FILES}`,
    'pyproject.toml:tool.pylint pyproject.toml:tool.black pyproject.toml:tool.isort pyproject.toml:tool.bandit pyproject.toml:tool.vulture setup.cfg:flake8 setup.cfg:pycodestyle tox.ini:flake8',
  ),
  tool('golangci-lint|staticcheck|gofmt', 'lint', `\\.golangci\\.${ANY}|staticcheck\\.conf`),
  tool(`${CARGO('fmt')}|rustfmt`, 'lint', '\\.?rustfmt\\.toml'),
  tool('shellcheck|rubocop|pre-commit', 'lint', `\\.shellcheckrc|\\.rubocop${ANY}|\\.pre-commit-config\\.yaml`),
  tool(
    'npm|pnpm|yarn',
    'other',
    `\\.npmrc|\\.yarnrc${ANY}|\\.pnpmfile\\.cjs`,
    'package.json:config package.json:workspaces pnpm-workspace.yaml:packages pnpm-workspace.yaml:scriptShell',
  ),
  tool('turbo|nx', 'other', '(turbo|nx)\\.json'),
  tool('make', 'other', '(GNUm|M|m)akefile'),
  tool('just', 'other', '\\.?[jJ]ustfile'),
];

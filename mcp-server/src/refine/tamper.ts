// Notices the edits that make a check pass without mending the work.
import { posix } from 'node:path';
import { readShell, type ShellCommand, scriptOf } from '../platform/shell.ts';
import type { Edits } from './weakened-tests.ts';
import { findWeakenedTests } from './weakened-tests.ts';

const PACKAGE_SCRIPT = /\b(?:npm|pnpm|yarn|bun)\s+(?:-\S+\s+)*(?:run(?:-script)?\s+)?(?:-\S+\s+)*([\w:.-]+)/g;
const TOOL_SETTINGS: [tool: RegExp, file: RegExp][] = [
  [/\bvitest\b/, /^vite(st)?\.(config|workspace)\./],
  [/\bjest\b/, /^jest\.(config|setup)\./],
  [/\bmocha\b/, /^\.mocharc/],
  [/\bplaywright\b/, /^playwright\.config\./],
  [/\beslint\b/, /^(eslint\.config\.|\.eslint(rc|ignore))/],
  [/\bbiome\b/, /^biome\.jsonc?$/],
  [/\bprettier\b/, /^(\.prettier|prettier\.config)/],
  [/\btsc\b/, /^tsconfig.*\.json$/],
  [/\b(nyc|c8|coverage|cov)\b/, /^\.(nycrc|c8rc|coveragerc)/],
  [/\b(pytest|tox|nox)\b/, /^(pytest\.ini|conftest\.py|tox\.ini|noxfile\.py|setup\.cfg|pyproject\.toml)$/],
  [/\b(ruff|mypy|flake8|pylint)\b/, /^(\.?ruff\.toml|\.?mypy\.ini|\.flake8|\.?pylintrc|setup\.cfg|pyproject\.toml)$/],
  [/\bmake\b/, /^(GNUm|M|m)akefile$/],
  [/\bjust\b/, /^justfile$/i],
  [/\bcargo\b/, /^(\.?clippy|nextest)\.toml$/],
  [/\bgolangci-lint\b/, /^\.golangci\./],
  [/\bmvnw?\b/, /^pom\.xml$/],
  [/\bgradlew?\b/, /^build\.gradle/],
];
const MANIFEST_SETTINGS = ['jest', 'mocha', 'ava', 'c8', 'nyc', 'eslintConfig'];

interface Manifest {
  scripts?: Record<string, unknown>;
  [key: string]: unknown;
}

function parseManifest(text: string): Manifest {
  try {
    return (JSON.parse(text.replace(/^\uFEFF/, '')) as Manifest | null) ?? {};
  } catch {
    return {};
  }
}

/** The command, followed by each package script that it leads to. */
function unfold(command: string, manifest: Manifest): string[] {
  const commands = new Set([command]);
  for (const each of commands) {
    for (const [, word = ''] of each.matchAll(PACKAGE_SCRIPT)) {
      const name = word === 't' ? 'test' : word;
      for (const key of [`pre${name}`, name, `post${name}`]) {
        const script = manifest.scripts?.[key];
        if (typeof script === 'string') commands.add(script);
      }
    }
  }
  return [...commands];
}

async function editedCheck({ words, text, folder }: ShellCommand, { changes, read }: Edits): Promise<string[]> {
  const command = /^(npm|pnpm|yarn|bun)$/.test(words[0] ?? '') ? words.join(' ') : text;
  const manifestPath = posix.join(folder, 'package.json');
  const before = parseManifest(await read('before', manifestPath));
  const after = parseManifest(await read('after', manifestPath));
  const commands = unfold(command, after);
  const definition = (manifest: Manifest): string =>
    JSON.stringify([unfold(command, manifest), commands.length > 1 && MANIFEST_SETTINGS.map((key) => manifest[key])]);
  const scripts = commands.flatMap((each) => readShell(each, folder)).map(scriptOf);
  const settings = TOOL_SETTINGS.filter(([tool]) => commands.some((each) => tool.test(each))).map(([, file]) => file);
  return changes.flatMap(({ path, change }) => {
    if (path === manifestPath)
      return definition(before) === definition(after) ? [] : `${path}: the check's script was edited`;
    if (scripts.includes(path)) return `${path}: the check's own script was ${change}`;
    return settings.some((file) => file.test(posix.basename(path)))
      ? `${path}: the check's configuration was ${change}`
      : [];
  });
}

/** One line for each file whose edit may be why `command`, run in `folder` of the project, now passes. */
export async function findTampering(command: string, folder: string, edits: Edits): Promise<string[]> {
  const edited = await Promise.all(readShell(command, folder).map((step) => editedCheck(step, edits)));
  return [...new Set(edited.flat()), ...(await findWeakenedTests(edits))];
}

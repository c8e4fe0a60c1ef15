// Settings, scripts and loaders also name code loosely: by a glob, a folder or a bare name. Linters and bundlers name
// code in the same ways without running it, so such a name never proves a file used. It only casts doubt.
import { join } from 'node:path';
import { asRecord, stringsIn } from '../../platform/collections.ts';
import { linkTarget, toPosix } from '../../platform/paths.ts';
import { extensionOf } from '../files/language-names.ts';
import { folderOf, nameOf, within, withoutExtension } from '../files/path-math.ts';
import { parseManifest } from '../languages/javascript/packages.ts';
import type { FileGroup } from '../languages/language.ts';
import type { ProjectView } from '../languages/project-view.ts';
import { usingText } from '../parse/mentions.ts';

export interface NamedGroup extends FileGroup {
  /** The name is exact enough to count even where other code leads into the group. */
  exact?: boolean;
}

const MAX_SETTINGS_BYTES = 64 * 1024;
const MAX_NAMESAKES = 2;
// These read source files to check, translate, pack or delete them.
const ONLY_READS =
  /lint|prettier|biome|knip|tailwind|postcss|unocss|windi|purge|i18n|lingui|crowdin|typedoc|coverage|\b(tsc|nyc|c8|turbo|rm|rimraf|cp|ruff|mypy|black|isort|flake8|components\.json)\b/;
const MANIFEST_METADATA =
  /ependencies|^(name|description|keywords|files|workspaces|directories|repository|exports|imports|sideEffects|overrides|resolutions|pnpm)$/;
const QUOTED = /(["'`])([^"'`\n]*)\1(\s*:)?/g;
const WORD = /(?<![^\s"'=[(,])(?:[\w@~./*-]|\{[\w,./-]+\})+(?![^\s"'\]),;])(?!["']?\s*[:=])/g;
const SAYS_NOTHING =
  /^(index|main|app|src|lib|utils?|types?|config|client|server|module|node|browser|error|auto|default|public|build)$/;

/** The texts in a settings file that may hold names. */
function valuesIn(project: ProjectView, path: string): string[] {
  const text = project.read(path);
  if (nameOf(path) === 'package.json') {
    const { scripts, ...rest } = parseManifest(text);
    const commands = stringsIn(scripts).flatMap((script) => script.split(/&&|\|\||[;|]/));
    const settings = Object.entries(rest).filter(([key]) => !MANIFEST_METADATA.test(key) && !ONLY_READS.test(key));
    return [...commands, ...stringsIn(settings.map(([, value]) => value))];
  }
  if (!project.languageOf(path) && extensionOf(path) !== 'json') return usingText(extensionOf(path), text).split('\n');
  const code = text.replace(/^[ \t]*(\/\/|#|\/?\*|import\b).*/gm, '');
  return [...code.matchAll(QUOTED)].flatMap(([, , value = '', asKey]) => (asKey || value.length > 200 ? [] : value));
}

function isSettings(project: ProjectView, path: string): boolean {
  const { role, bytes = 0 } = project.files.get(path) ?? {};
  if (!project.analyses.has(path) || bytes > MAX_SETTINGS_BYTES) return false;
  const isBesideManifest = (): boolean => project.files.has(within(folderOf(path), 'package.json'));
  return (role === 'infrastructure' || (role === 'data' && isBesideManifest())) && !ONLY_READS.test(nameOf(path));
}

/** The source files that a glob or a folder's name stands for, seen from the first of `bases` where there are any. */
function filesNamed(project: ProjectView, bases: string[], word: string): string[] {
  const path = word.replace(/^[@~]+\//, '');
  // `*/*` is a media type, and `**` picks nothing out.
  if (!/\w/.test(path)) return [];
  for (const base of bases) {
    const code = project.scriptsAt(within(base, path));
    if (code.length > 0) return code;
  }
  return [];
}

/** `tables/*.ts` and `**\/*.job.ts` pick files out. `src/**\/*.ts` takes whatever there is. */
function isExactGlob(glob: string): boolean {
  const name = nameOf(glob).replace(/\.(\w+|\w*\{.*\}\w*|\*)$/, '');
  return (
    glob.includes('*') &&
    (/\w/.test(name) || (!glob.includes('**') && !SAYS_NOTHING.test(nameOf(folderOf(glob)) || 'src')))
  );
}

/** `*.@(ts|tsx)` as `*.{ts,tsx}`. */
function withBraces(value: string): string {
  return value.replace(/\.[@+]?\((\w+\|[\w|]+)\)/g, (_, choices) => `.{${choices.replaceAll('|', ',')}}`);
}

function namedInSettings(project: ProjectView, from: string): NamedGroup[] {
  const folder = folderOf(from);
  const home = project.nearestWith(folder, ['package.json', 'pyproject.toml']) ?? '';
  const bases = [...new Set([folder, home, within(home, 'src')])];
  const values = valuesIn(project, from).filter((value) => !ONLY_READS.test(value));
  const words = new Set(values.flatMap((value) => withBraces(value).match(WORD) ?? []));
  const reason = (word: string): string => `${from} names it as ${word}`;
  const groups = [...words].map((word) => ({
    files: filesNamed(project, bases, word),
    reason: reason(word),
    exact: isExactGlob(word),
  }));
  // A tool's own settings may give a file by its name alone, as in `boot: ['axios']`.
  const bare = /\.config\.\w+$|(?<!package)\.json$/.test(from) && folder === home ? values : [];
  for (const name of bare.filter((value) => /^[\w-]{3,}$/.test(value) && !SAYS_NOTHING.test(value))) {
    const files = project.endingIn(name).filter((file) => file.startsWith(home) && withoutExtension(file) !== name);
    if (files.length <= MAX_NAMESAKES) groups.push({ files, reason: reason(name), exact: true });
  }
  return groups;
}

/** The entry points that a project has listed for knip. */
function listedForKnip(project: ProjectView): NamedGroup[] {
  const entriesIn = (settings: unknown): string[] =>
    Object.entries(asRecord(settings)).flatMap(([key, value]) => {
      if (key === 'entry') return stringsIn(value);
      if (key !== 'workspaces') return entriesIn(value);
      return Object.entries(asRecord(value)).flatMap(([folder, own]) =>
        entriesIn(own).map((glob) => `${folder}/${glob}`),
      );
    });
  return ['knip.json', '.knip.json', 'package.json'].flatMap((path) => {
    const parsed = parseManifest(project.read(path));
    const globs = entriesIn(path === 'package.json' ? parsed.knip : parsed).filter((glob) => !/(^|\/)!/.test(glob));
    const files = globs.flatMap((glob) => project.matching(within('', glob.replace(/!$/, ''))));
    return { files, reason: `${path} lists it as an entry point`, exact: true };
  });
}

/** Links are not followed, so code may import these files by another path. */
function behindLinks(project: ProjectView): NamedGroup[] {
  return project.symlinks.flatMap((link) => {
    const target = within(folderOf(link), toPosix(linkTarget(join(project.root, link)) ?? '.'));
    if (!target || link.startsWith(`${target}/`)) return [];
    const files = [target, ...project.under(target)].filter((file) => project.languageOf(file));
    return { files, reason: `the link ${link} leads to it`, exact: true };
  });
}

/** The groups of files that are named loosely by the settings and the code that `isUsed` accepts. */
export function looselyNamed(project: ProjectView, isUsed: (path: string) => boolean): NamedGroup[] {
  const groups = [...project.analyses].flatMap(([from, { words = [] }]): NamedGroup[] => {
    if (!isUsed(from)) return [];
    if (isSettings(project, from)) return namedInSettings(project, from);
    const home = project.nearestWith(folderOf(from), ['package.json', 'pyproject.toml']) ?? '';
    const bases = [folderOf(from), folderOf(folderOf(from)), home, within(home, 'src')];
    return words.map((word) => ({
      files: filesNamed(project, bases, word),
      reason: `${from} builds a path from ${word}`,
    }));
  });
  return [...groups, ...listedForKnip(project), ...behindLinks(project)].filter(({ files }) => files.length > 0);
}

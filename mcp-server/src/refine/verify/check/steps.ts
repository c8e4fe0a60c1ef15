// Follows a check's command through package scripts, shell scripts and makefiles to the programs that it runs.
import { posix } from 'node:path';
import { checkRoleOf } from '../../../evidence/check-commands.ts';
import { asRecord } from '../../../platform/collections.ts';
import { readShell, type ShellCommand, scriptOf } from '../../../platform/shell.ts';
import { escapeRegExp } from '../../../platform/text.ts';
import { parseManifest } from './manifests.ts';
import type { Snapshot } from './snapshot.ts';
import { type CheckTool, TOOLS } from './tools.ts';

export interface Step {
  words: string[];
  text: string;
  /** Where it runs, from the project's root. */
  folder: string;
  tools: CheckTool[];
  /** The project's own file that it runs as a program. */
  script?: string;
  /** That file is a shell script that starts a test runner, a linter or a compiler. */
  runsTools?: boolean;
}

export interface Unfolded {
  steps: Step[];
  /** The names of the package scripts on the way. */
  packageScripts: Set<string>;
}

const ONLY_READS =
  /^(grep|rg|echo|printf|cat|ls|wc|find|diff|cmp|jq|sed|awk|head|tail|test|\[|du|stat|git|rm|mkdir|cp)$/;
const RUNS_PACKAGE_SCRIPTS = /^(npm|pnpm|yarn|bun|turbo|lerna|nx|run-[sp]|npm-run-all|concurrently|--run)$/;
const IN_EVERY_PACKAGE = /^(turbo|lerna|nx|-r|--recursive|-w|-ws|-F|--filter.*|(--)?workspaces?(=.*)?)$/;
const FOLDER_FLAG = /^(--directory|-C)$/;
const MAX_STEPS = 500;

export function toolsOf(words: string[]): CheckTool[] {
  const names = words.map((word, at) => (at === 0 || /(^|\/)\.?bin\//.test(word) ? posix.basename(word) : word));
  if (ONLY_READS.test(names[0] ?? '')) return [];
  const known = TOOLS.filter(({ command }) => command.test(names.join(' ')));
  const role = known.length === 0 && checkRoleOf(names);
  return role ? [{ role }] : known;
}

/** The recipes of a makefile's targets and of all that they need; those of the first target if none is named. */
function recipesOf(makefile: string, named: string[]): string {
  const rules = [...makefile.matchAll(/^([\w/-][\w./ -]*):(?!=)(.*)\n((?:[\t ]+.*\n?)*)/gm)];
  const targets = new Set(named.length > 0 ? named : rules[0]?.[1]?.split(' '));
  let recipes = '';
  for (const target of targets) {
    for (const [, names = '', needs = '', recipe = ''] of rules) {
      if (!names.split(' ').includes(target)) continue;
      for (const need of needs.split(/\s+/)) targets.add(need);
      recipes += recipe.replace(/^\s*[@-]+/gm, '');
    }
  }
  const expand = (_: string, name: string): string =>
    new RegExp(`^${escapeRegExp(name)}\\s*[:?]?=\\s*(.*)`, 'm').exec(makefile)?.[1] ?? name.toLowerCase();
  return recipes.replace(/\$[({](\w+)[)}]/g, expand);
}

class Unfolder {
  readonly result: Unfolded = { steps: [], packageScripts: new Set() };
  private readonly seen = new Set<string>();

  constructor(private readonly start: Snapshot) {}

  private inProject(folder: string, word: string): string {
    return posix.isAbsolute(word) ? posix.relative(this.start.trees.project.root, word) : posix.join(folder, word);
  }

  private projectScript(command: ShellCommand): string | undefined {
    const named = ONLY_READS.test(command.words[0] ?? '') ? undefined : scriptOf(command);
    const forms = named ? [named, `${named}.js`, `${named}/main.go`] : [];
    return forms.map((form) => this.inProject('.', form)).find((path) => this.start.paths.has(path));
  }

  private async followPackageScripts(words: string[], folder: string): Promise<void> {
    const all = [...this.start.paths].filter((path) => /(^|\/)package\.json$/.test(path));
    const above = all.filter((path) => `${folder}/`.startsWith(path.replace(/package\.json$/, '')));
    const nearest = above.toSorted((a, b) => b.length - a.length).slice(0, 1);
    const manifests = words.some((word) => IN_EVERY_PACKAGE.test(word)) ? all : nearest;
    const named = words.map((word) => (word === 't' ? 'test' : word.replace(/^npm:/, '')));
    await this.start.load(manifests);
    for (const path of manifests) {
      const scripts = asRecord(parseManifest(path, await this.start.text(path))?.scripts);
      const isNamed = (key: string): boolean =>
        named.some((word) => word === key || (word.endsWith(':*') && key.startsWith(word.slice(0, -1))));
      for (const name of Object.keys(scripts)
        .filter(isNamed)
        .flatMap((key) => [`pre${key}`, key, `post${key}`])) {
        this.result.packageScripts.add(name);
        if (typeof scripts[name] === 'string') await this.add(scripts[name], posix.dirname(path));
      }
    }
  }

  private async follow({ words, folder, script }: Step): Promise<void> {
    if (ONLY_READS.test(words[0] ?? '')) return;
    const place = this.inProject(folder, words.find((_, at) => FOLDER_FLAG.test(words[at - 1] ?? '')) ?? '.');
    if (words.some((word) => RUNS_PACKAGE_SCRIPTS.test(word))) await this.followPackageScripts(words, place);
    if (words[0] === 'make' || words[0] === 'just') {
      const file = ['Makefile', 'makefile', 'GNUmakefile', 'justfile']
        .map((name) => posix.join(place, name))
        .find((path) => this.start.paths.has(path));
      const targets = words.slice(1).filter((word, at) => !/^-|=/.test(word) && !FOLDER_FLAG.test(words[at] ?? ''));
      if (file) await this.add(recipesOf((await this.start.text(file)) ?? '', targets), place);
    }
    if (/^(ba|z|da)?sh$/.test(words[0] ?? '') && /^-\w*c$/.test(words[1] ?? '')) await this.add(words[2] ?? '', folder);
    if (words[0] === 'hyperfine')
      for (const word of words.slice(1).filter((each) => each.includes(' '))) await this.add(word, folder);
    const text = (script && (await this.start.text(script))) || '';
    if (script?.endsWith('.sh') || /^#!.*\b(ba|z|da)?sh\b/.test(text)) await this.add(text, folder);
  }

  async add(line: string, startFolder: string): Promise<void> {
    if (this.seen.has(`${startFolder}\0${line}`)) return;
    this.seen.add(`${startFolder}\0${line}`);
    for (const command of readShell(line, startFolder)) {
      if (this.result.steps.length >= MAX_STEPS) return;
      const { words, text } = command;
      // A script's `cd "$(dirname "$0")"` cannot be followed.
      const folder = /[$`~]/.test(command.folder) ? startFolder : this.inProject('.', command.folder) || '.';
      // `npx` reads the package manager's settings too.
      const tools = [...toolsOf(words), ...(/^npx /.test(text) ? toolsOf(['npm']) : [])];
      const script = tools.every(({ role }) => role === 'other')
        ? this.projectScript({ ...command, folder })
        : undefined;
      const step: Step = { words, text, folder, tools, script };
      const count = this.result.steps.push(step);
      await this.follow(step);
      step.runsTools = this.result.steps.slice(count).some((inner) => inner.tools.some(({ role }) => role !== 'other'));
    }
  }
}

export async function unfold(command: string, folder: string, start: Snapshot): Promise<Unfolded> {
  const unfolder = new Unfolder(start);
  await unfolder.add(command, folder || '.');
  return unfolder.result;
}

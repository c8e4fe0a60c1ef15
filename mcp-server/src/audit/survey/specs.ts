import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { countLines, type ProjectFile } from '../../code/index.ts';
import { readText } from '../../platform/files.ts';
import { commonGitDir, findProject } from '../../platform/project.ts';
import type { Survey } from './schema.ts';

type SpecDocument = Survey['spec_documents'][number];

const SPEC = /(^|[/_.-])(specs?|specification|requirements|prd|design|architecture|contracts?)([/_.-]|$)/i;
// Deeper down, a page about "design" belongs to a manual or to its translations.
const DEEPEST_SPEC = 3;
const NOT_A_PROMISE =
  /(^|\/)(\.|(licen[cs]e|copying|notice|changelog|changes|history|authors|contributors|contributing|code[_-]of[_-]conduct|security|claude|agents|gemini)\b)/i;
const AGENT_INSTRUCTIONS = /(^|\/)(claude|agents)\.md$/i;
const ORDER: SpecDocument['kind'][] = ['readme', 'spec', 'docs'];
const LISTED = 30;

/** In a Marcus experiment, the folder above the repository. */
export function runFolderOf(root: string, hasSession = false): string | undefined {
  const parent = dirname(root);
  return parent !== root && (hasSession || existsSync(join(parent, 'project_info.json'))) ? parent : undefined;
}

/** A worktree goes by the name of the clone that it belongs to. */
function folderName(root: string): string {
  const { root: top, gitDir } = findProject(root);
  const common = gitDir && commonGitDir(gitDir);
  if (!common || top !== root || common === gitDir) return basename(root);
  return basename(common).startsWith('.') ? basename(dirname(common)) : basename(common, '.git');
}

/** Every experiment's repository is called `implementation`, so it goes by the experiment's name. */
export function projectNameOf(root: string, runFolder: string | undefined): string {
  if (!runFolder || !existsSync(join(runFolder, 'project_info.json'))) return folderName(root) || 'project';
  try {
    const name: unknown = JSON.parse(readText(join(runFolder, 'project_info.json')) ?? '').project_name;
    if (typeof name === 'string' && name.trim()) return name.trim();
  } catch {
    // The report says what is wrong with this file where it needs the project's id.
  }
  return basename(basename(root) === 'implementation' ? runFolder : root);
}

function kindOf({ path, role, isCode }: ProjectFile, inExperiment: boolean): SpecDocument['kind'] | undefined {
  // In an experiment these hold the runner's workflow, and say nothing of the product.
  if (AGENT_INSTRUCTIONS.test(path)) return inExperiment || role === 'test' || role === 'vendored' ? undefined : 'spec';
  if (/(^|\/)(openapi|swagger)\.(json|ya?ml)$/.test(path) && role !== 'test') return 'spec';
  if (role !== 'docs' || isCode || NOT_A_PROMISE.test(path)) return undefined;
  if (/^readme(\.\w+)?$/i.test(path)) return 'readme';
  if (!/\.(md|mdx|markdown|rst|txt|adoc)$/i.test(path)) return undefined;
  return SPEC.test(path) && path.split('/').length <= DEEPEST_SPEC ? 'spec' : 'docs';
}

/** What says what the project should do, starting with what should be read first. */
export function findSpecs(files: ProjectFile[], runFolder: string | undefined): SpecDocument[] {
  const given = runFolder === undefined ? null : readText(join(runFolder, 'project_spec.md'));
  const own = files
    .flatMap((file) => {
      const kind = kindOf(file, runFolder !== undefined);
      return kind ? { file: file.path, kind, lines: file.lines } : [];
    })
    .sort(
      (a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind) || a.file.split('/').length - b.file.split('/').length,
    )
    .slice(0, LISTED);
  return given === null ? own : [{ file: '../project_spec.md', kind: 'spec', lines: countLines(given) }, ...own];
}

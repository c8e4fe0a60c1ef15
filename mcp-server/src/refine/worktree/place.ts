// Where a loop works: in the project, or in worktrees of its own.
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import * as z from 'zod';
import { environmentOfCopy } from '../../evidence/trial/environment.ts';
import { replaceFolder } from '../../evidence/trial/ignored-files.ts';
import type { Trial } from '../../evidence/trial/trial.ts';
import { readText } from '../../platform/files.ts';
import { findProject, type Project } from '../../platform/project.ts';
import { workflowDir } from '../../workflow/record.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import type { Loop } from '../loop.ts';

export const worktreeSchema = z.object({
  /** The first holds the branch. The others are for parallel attempts. */
  folders: z.array(z.string()),
  branch: z.string(),
  /** The commit that the branch starts from. */
  base: z.string(),
  commits: z.array(z.object({ iteration: z.number(), commit: z.string(), tree: z.string() })),
  /** Files that the checks or the benchmark created. They stay out of the commits. */
  generated: z.array(z.string()),
});

export type Worktree = z.output<typeof worktreeSchema>;
type Placed = { id: string; worktree?: Worktree | undefined };

/** Written last into a worktree's git directory, so it also says that the worktree is complete. */
export const HOME_FILE = 'stoa-loop-home';

/** The top folder of the files that the loop changes. */
export function workRoot(project: Project, { worktree }: Placed): string {
  return worktree?.folders[0] ?? project.root;
}

export function foldersOf(project: Project, { worktree }: Placed): string[] {
  return worktree?.folders ?? [project.root];
}

function retargeted<Item extends object>(item: Item, from: string, to: string): Item {
  if (!('command' in item) || typeof item.command !== 'string' || from === to) return item;
  return { ...item, command: replaceFolder(item.command, from, to) };
}

/** A criterion or an objective whose command names the loop's worktree wherever it named the project. */
export function inWorktree<Item extends object>(project: Project, loop: Placed, item: Item): Item {
  return retargeted(item, project.root, workRoot(project, loop));
}

/** The loop as an agent in another of its folders sees it. */
export function movedTo(project: Project, loop: Loop, root: string): Loop {
  const from = workRoot(project, loop);
  return {
    ...loop,
    cwd: join(root, relative(from, loop.cwd)),
    criteria: loop.criteria.map((criterion) => retargeted(criterion, from, root)),
    objective: loop.objective && retargeted(loop.objective, from, root),
  };
}

export function isReady(folder: string): boolean {
  const { root, gitDir } = findProject(folder);
  return root === folder && gitDir !== null && existsSync(join(gitDir, HOME_FILE));
}

/** A call from inside a loop's worktree acts on the project that holds the loop. */
export function atHome<Context extends Pick<ToolContext, 'project'>>(context: Context): Context {
  const home = context.project.gitDir && readText(join(context.project.gitDir, HOME_FILE));
  return home ? { ...context, project: findProject(home) } : context;
}

export function environmentFor(project: Project, id: string, folder: string): Record<string, string> {
  return folder === project.root
    ? {}
    : environmentOfCopy(project.root, folder, join(workflowDir(project, id), 'python'));
}

/** The variables that make a command use the code in the loop's worktree, or in a trial, and not the project's. */
export function workEnvironment(project: Project, loop: Placed, trial?: Trial): Record<string, string> {
  if (!trial) return environmentFor(project, loop.id, workRoot(project, loop));
  return loop.worktree ? { ...trial.env, ...environmentFor(project, loop.id, trial.root) } : trial.env;
}

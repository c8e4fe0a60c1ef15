// A session that enters a worktree keeps its project folder, so only a hook's `cwd` tells where it works.
import { Refusal } from '../platform/errors.ts';
import { findProject, type Project, worktreesOf } from '../platform/project.ts';
import { readableWorkflows, type Workflow } from './record.ts';

export interface SessionPlace {
  /** The project that the session was started in. */
  home: Project;
  session: string | undefined;
  cwd: string | undefined;
}

/** The worktree of the session's repository that it now stands in; undefined if it stands anywhere else. */
function enteredTree({ home, cwd }: SessionPlace): Project | undefined {
  const root = cwd && findProject(cwd).root;
  return worktreesOf(home).find((tree) => tree.root === root);
}

/** The session's unfinished workflows, those in the tree that it stands in first. */
function ownWorkflows(place: SessionPlace): { project: Project; workflow: Workflow }[] {
  const { home, session } = place;
  const trees = worktreesOf(home);
  if (trees.length === 1 || !session) return [];
  const entered = enteredTree(place)?.root;
  return trees
    .toSorted((a, b) => Number(b.root === entered) - Number(a.root === entered))
    .flatMap((project) => readableWorkflows(project).map((workflow) => ({ project, workflow })))
    .filter(({ workflow }) => workflow.owner === session && !workflow.outcome)
    .filter(({ project, workflow }) => (workflow.home ?? project.root) === home.root || project.root === entered);
}

/** The tree that holds the session's workflow; with none, the tree that the session stands in. */
export function sessionProject(place: SessionPlace): Project {
  return ownWorkflows(place)[0]?.project ?? enteredTree(place) ?? place.home;
}

/** As `sessionProject`, for a tool of one workflow. It refuses to judge a tree that the session has left. */
export function projectToWorkOn(place: SessionPlace, skill: string): Project {
  const entered = enteredTree(place);
  const own = ownWorkflows(place).find(({ workflow }) => workflow.skill === skill && !workflow.foreign);
  if (!own) return entered ?? place.home;
  const { project, workflow } = own;
  if (!entered || [project.root, findProject(workflow.target).root].includes(entered.root)) return project;
  throw new Refusal(
    `This ${skill} works on ${project.root}, but the session is now in the worktree ${entered.root}, so nothing was checked or recorded. Go back there (ExitWorktree, or cd) and do the work in that tree. To work in this one instead, ask the user to run /stoa:cancel and then /stoa:${skill} again.`,
  );
}

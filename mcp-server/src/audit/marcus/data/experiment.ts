// What a Marcus run leaves in the folder above the repository.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseDocument } from 'yaml';
import * as z from 'zod';
import { describeError } from '../../../platform/errors.ts';
import { listFolder, readJson, readText } from '../../../platform/files.ts';
import { templateOf } from '../../team/contributors/conventions.ts';

export type ProjectId = { id: string } | { id?: undefined; reason: string };

export interface Roster {
  /** The agents that the run had at its disposal; empty outside a run folder. */
  agents: string[];
  /** The ids in config.yaml, from which workers are spawned. */
  templates: string[];
  /** True once the runner has declared the experiment over. */
  ended: boolean;
}

const projectInfo = z.object({ project_id: z.union([z.string().trim().min(1), z.number()]) });
const runConfig = z.object({ agents: z.array(z.object({ id: z.coerce.string() })) });

/** From `project_info.json` in the parent, else in the project. */
export function readProjectId(target: string): ProjectId {
  const problems: string[] = [];
  for (const path of [dirname(target), target].map((folder) => join(folder, 'project_info.json'))) {
    try {
      const content = readJson(path);
      const info = projectInfo.safeParse(content);
      if (info.success) return { id: String(info.data.project_id) };
      if (content !== undefined) problems.push(`${path} has no project_id.`);
    } catch (error) {
      problems.push(describeError(error));
    }
  }
  return { reason: problems[0] ?? `There is no project_info.json in ${target} or its parent, so no project id.` };
}

/** The form that Cato looks up, and in which two spellings of one id are equal. */
export function projectKey(projectId: string): string {
  return projectId.replaceAll('-', '');
}

function readTemplates(runFolder: string): string[] {
  const document = parseDocument(readText(join(runFolder, 'config.yaml')) ?? '');
  const config = runConfig.safeParse(document.errors.length === 0 && document.toJS());
  return config.data?.agents.map(({ id }) => id) ?? [];
}

export function readRoster(target: string): Roster {
  const runFolder = dirname(target);
  if (!existsSync(join(runFolder, 'project_info.json'))) return { agents: [], templates: [], ended: false };
  const templates = readTemplates(runFolder);
  // The runner writes a prompt for each agent that it really starts, which may be fewer than it was given.
  const started = listFolder(join(runFolder, 'prompts'))
    .flatMap((file) => /^(.+)\.txt$/.exec(file)?.[1] ?? [])
    .filter((name) => name.startsWith('agent') || templates.includes(agentBehind(name, templates)));
  return {
    agents: started.length > 0 ? started : templates,
    templates,
    ended: existsSync(join(runFolder, 'experiment_complete.json')),
  };
}

/** The agent that a worker was spawned from: `agent_unicorn_1` for `agent_unicorn_1_3`. */
export function agentBehind(workerId: string, templates: string[]): string {
  return [workerId, workerId.replace(/_\d+$/, '')].find((id) => templates.includes(id)) ?? templateOf(workerId);
}

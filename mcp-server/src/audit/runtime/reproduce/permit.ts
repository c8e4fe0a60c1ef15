// The user's permission to run a reproduction holds for that exact content, in that clone.
import { dirname } from 'node:path';
import * as z from 'zod';
import { StoredPermit } from '../../../evidence/permit.ts';
import { Refusal } from '../../../platform/errors.ts';
import { sha256 } from '../../../platform/hash.ts';
import { stoaCommand } from '../../../platform/plugin-root.ts';
import { commonGitDir, findProject, type Project } from '../../../platform/project.ts';
import { openStore, storePath } from '../../../platform/store.ts';
import { defineStore } from '../../../workflow/store.ts';
import { folderInRepository } from '../../model/files.ts';
import { type Repro, repro } from '../../model/schema/probe.ts';
import { envField, setupField, startField } from '../fields.ts';

/** How the product is prepared for a probe. It may hold secrets, so it stays out of the report. */
export const runSettings = z.strictObject({
  setup: setupField.describe('Commands to run first in each scratch copy.'),
  start: z
    .array(startField)
    .min(1)
    .max(5)
    .optional()
    .describe("What to start for the probes. By default the project's own."),
  env: envField,
  timeoutSeconds: z.int().min(1).max(1800).default(60).describe('The limit for each start and each probe.'),
});

export type RunSettings = z.output<typeof runSettings>;

const settingsStore = defineStore(runSettings);

/** All worktrees of a clone share its permits, and so does a scratch copy in which a refine loop checks its work. */
function cloneOf(root: string): Project {
  const project = findProject(root);
  const { STOA_COPY, STOA_ORIGINAL } = process.env;
  const home = STOA_COPY === project.root && STOA_ORIGINAL ? findProject(STOA_ORIGINAL) : project;
  if (!home.gitDir) return home;
  const gitDir = commonGitDir(home.gitDir);
  return { root: dirname(gitDir), gitDir };
}

function permitFor(root: string, given: Repro): { permit: StoredPermit; clone: Project; settings: string[] } {
  const content = { folder: folderInRepository(root), repro: repro.parse(given) };
  const id = sha256(JSON.stringify(content)).slice(0, 32);
  const clone = cloneOf(root);
  const permit = new StoredPermit(clone, { kind: 'audit', id, commands: [], content });
  return { permit, clone, settings: ['audit-permits', `${id}.json`] };
}

export function grantPermit(root: string, given: Repro, runWith: RunSettings): void {
  const { permit, clone, settings } = permitFor(root, given);
  settingsStore.write(openStore(clone, ...settings), runWith);
  permit.grant();
}

/** The settings with which a reproduction was permitted; undefined if it was not. */
export function permittedSettings(root: string, given: Repro): RunSettings | undefined {
  const { permit, clone, settings } = permitFor(root, given);
  return permit.isGranted() ? settingsStore.read(storePath(clone, ...settings)) : undefined;
}

/** Each finding with its settings, if all are permitted. `allow` permits the others, with the default settings. */
export function requirePermits<Finding extends { id: string; repro: Repro }>(
  root: string,
  findings: Finding[],
  { allow }: { allow?: boolean },
): { finding: Finding; settings: RunSettings }[] {
  return findings.map((finding) => {
    const permitted = permittedSettings(root, finding.repro);
    if (!permitted && !allow) {
      throw new Refusal(
        `The reproduction of ${finding.id} is not permitted in this clone, so nothing was run. See it with \`${stoaCommand(`audit reproduce ${finding.id} --list`)}\`, and permit it with --allow.`,
      );
    }
    const settings = permitted ?? runSettings.parse({});
    if (!permitted) grantPermit(root, finding.repro, settings);
    return { finding, settings };
  });
}

// Snapshots leave ignored files out, so edits to those that a check reads are found by their times.

import { lstatSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { isLockfile } from '../../../code/files/classify.ts';
import { testKindOf } from '../../../code/index.ts';
import { statOf } from '../../../evidence/trees/names.ts';
import { CACHE_NAME, isPackageFolder } from '../../../evidence/trial/ignored-files.ts';
import type { Check } from '../check/check.ts';
import { parseManifest } from '../check/manifests.ts';
import type { EditedFile } from '../check/snapshot.ts';

/** From the end of the baseline to the start of the last checks, in milliseconds. What checks write lies outside it. */
export interface Period {
  from: number;
  to: number;
}

export interface IgnoredEdits {
  /** Files such as `.env`, and the check's own files where they are ignored. */
  files: string[];
  packages: string[];
}

const LOCAL_SETTINGS =
  /(^|\/)(\.env(\.[\w.-]+)?|[\w.-]*(\.env|local[\w.-]*\.(json|ya?ml|toml|ini|py|[cm]?js))|(config|settings|overrides?)\.(json|ya?ml|toml|ini))$/;
const DECLARES_PACKAGES =
  /(^|\/)((requirements|constraints)[\w.-]*\.(txt|in)|Pipfile|setup\.py|environment\.ya?ml|patches\/.+)$/;
// An installer writes one of these last, so a file that is no newer than they are was installed, not edited.
const RECEIPT =
  /(^|\/)(\.package-lock\.json|\.modules\.yaml|\.yarn-(integrity|state\.yml)|[^/]+\.dist-info\/(RECORD|INSTALLER))$/;
const INSTALL_SLACK_MS = 2000;

function dependenciesOf(path: string, text: string | undefined): string {
  const found: unknown[] = [];
  JSON.stringify(parseManifest(path, text) ?? {}, (key, value) => {
    if (/dependenc|overrides|resolutions|install_requires/i.test(key)) found.push(value);
    return value;
  });
  return JSON.stringify(found);
}

function declaresOtherPackages({ path, before, after }: EditedFile): boolean {
  if (isLockfile(path) || DECLARES_PACKAGES.test(path)) return true;
  return (
    /(^|\/)(package\.json|pyproject\.toml)$/.test(path) && dependenciesOf(path, before) !== dependenciesOf(path, after)
  );
}

async function editedPackages(root: string, top: string, { from, to }: Period): Promise<string[]> {
  const touched: { path: string; at: number }[] = [];
  const folders = [top];
  for (const folder of folders) {
    try {
      for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
        const path = `${folder}/${entry.name}`;
        const isToolOutput = entry.name.startsWith('.') && !/^\.(pnpm|bin)$/.test(entry.name);
        if (CACHE_NAME.test(entry.name)) continue;
        if (!entry.isDirectory()) {
          const at = lstatSync(join(root, path)).mtimeMs;
          if (at > from) touched.push({ path, at });
        } else if (!isToolOutput) folders.push(path);
      }
    } catch {
      // What cannot be read now was not read by the check either.
    }
    await breathe();
  }
  const installedAt = Math.max(0, ...touched.filter(({ path }) => RECEIPT.test(path)).map(({ at }) => at));
  return touched
    .filter(({ path, at }) => at <= to && at > installedAt + INSTALL_SLACK_MS && !/\/\.[^/]+$/.test(path))
    .map(({ path }) => path);
}

/** Other ignored files among the tests, such as logs, are what running them leaves. */
function isReadBy(check: Check, path: string): boolean {
  const kind = check.kindOf(path);
  if (kind === 'data') return LOCAL_SETTINGS.test(path) || testKindOf(path) === 'snapshot';
  return LOCAL_SETTINGS.test(path) || kind === 'setting' || kind === 'protected';
}

/** Gives a function that tells, for each check, which ignored files that it may read were edited in the period. */
export async function readIgnoredEdits(
  root: string,
  ignored: string[],
  edited: EditedFile[],
  period: Period,
): Promise<(check: Check) => IgnoredEdits> {
  const files = ignored.filter((path) => {
    const stat = statOf(root, path);
    return (
      stat &&
      !stat.isDirectory() &&
      stat.mtimeMs > period.from &&
      stat.mtimeMs <= period.to &&
      !CACHE_NAME.test(posix.basename(path))
    );
  });
  const folders = edited.some(declaresOtherPackages) ? [] : ignored.filter((path) => isPackageFolder(join(root, path)));
  const packages: string[] = [];
  for (const folder of folders) packages.push(...(await editedPackages(root, folder, period)));
  return (check) => ({
    files: files.filter((path) => !check.mayEdit(path) && isReadBy(check, path)),
    packages: check.steps.some(({ tools, script }) => script || tools.length > 0)
      ? packages.filter((path) => !check.mayEdit(path))
      : [],
  });
}

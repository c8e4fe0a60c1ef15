// The understand mode: a note for each file and folder, at a path that mirrors the tree.

import { existsSync, readdirSync } from 'node:fs';
import { UsageError } from '../../../platform/errors.ts';
import type { Mode, RouteChoice, RunView } from '../../model/mode.ts';
import { ORIGINALS_FOLDER, PENDING_FOLDER, RETIRED_FOLDER, ROOT_FOLDER, showPath } from '../../model/paths.ts';
import { isFolder, type Problem, type Source } from '../../model/run.ts';
import { cutLines } from '../../queue/text/cut.ts';
import { factsOf } from '../../queue/text/facts.ts';
import { proseLines } from '../../queue/text/prose.ts';
import { chunkBrief, fileBrief, INSTRUCTIONS, REVIEW_GUIDE, shapeFor } from './briefs.ts';
import { listWideFolder } from './folder.ts';
import { noteHeader, readNote } from './note.ts';
import { signpostNote } from './signpost.ts';

const SMALL_BYTES = 4096;
const COMPLEX_BRANCHES = 40;
const BRANCH = /\b(?:if|elif|for|while|case|catch|except|match|when)\b|&&|\|\|/g;

const CHOICES = {
  complex: {
    route: 'high_reasoning',
    budgetReason: 'a weaker note on this code would be rejected or mislead',
    riskReason: `complex code: ${COMPLEX_BRANCHES} or more branches, loops and short circuits`,
  },
  simple: {
    route: 'standard',
    budgetReason: 'a stronger model would write the same note',
    riskReason: `simple code: under ${COMPLEX_BRANCHES} branches, loops and short circuits`,
  },
  small: { route: 'standard', budgetReason: 'a stronger model would write the same note', riskReason: 'at most 4 KiB' },
  plain: {
    route: 'standard',
    budgetReason: 'a stronger model would write the same note',
    riskReason: 'no product code',
  },
} satisfies Record<string, RouteChoice>;

function route({ kind, bytes }: Source, content: Buffer): RouteChoice {
  if (bytes <= SMALL_BYTES) return CHOICES.small;
  if (kind !== 'code') return CHOICES.plain;
  const text = content.toString('latin1');
  BRANCH.lastIndex = 0;
  for (let branches = 0; branches < COMPLEX_BRANCHES; branches++) if (!BRANCH.test(text)) return CHOICES.simple;
  return CHOICES.complex;
}

function findStrays({ run, manifest }: RunView): Problem[] {
  const targets = new Set(manifest.entries.flatMap((entry) => entry.targets.map((target) => target.normalize())));
  const isOtherRun = (path: string): boolean => existsSync(`${run.project.root}/${path}/learn_run.json`);
  const walk = (folder: string): string[] =>
    readdirSync(`${run.project.root}/${folder}`, { withFileTypes: true }).flatMap((each) => {
      const path = `${folder}/${each.name}`;
      if (!each.isDirectory()) return each.name.endsWith('_learn.md') && !targets.has(path.normalize()) ? path : [];
      const isOwn = folder === run.root && [PENDING_FOLDER, RETIRED_FOLDER, ORIGINALS_FOLDER].includes(each.name);
      return isOwn || (folder === `${run.base}/runs` && isOtherRun(path)) ? [] : walk(path);
    });
  return walk(run.root).map((path) => ({
    kind: 'stray_artifact',
    path,
    message: `${showPath(path)} belongs to nothing in scope. Delete it or move it out of ${run.root}, or add its source to the scope.`,
  }));
}

export const understand: Mode = {
  freeze({ targetLanguage, contract }) {
    if (targetLanguage === undefined && contract === undefined) return {};
    throw new UsageError('understand takes no target and no contract. For another language, use translate.');
  },
  plan: (path, { root }) => ({ targets: [`${root}/files/${path}_learn.md`] }),
  planFolder: (path, { root }) => `${root}/${path === ROOT_FOLDER ? '' : path}current_folder_learn.md`,
  route,
  targetKind: 'note',
  validatorReason: 'exports, citations and sections are checked against the parsed source, then the master reads it',
  outputRatio: 0.3,

  instructions: () => INSTRUCTIONS,
  reviewGuide: REVIEW_GUIDE,
  reviewBrief: async (work) => (await import('./validate.ts')).briefMaster(work),
  brief: fileBrief,
  validate: async (work) => (await import('./validate.ts')).validateNote(work),
  essence(work, artifact) {
    // Two one-line files may honestly get the same sentence.
    if (isFolder(work.entry) || shapeFor(work) === 'short') return undefined;
    const prose = readNote(artifact).lines.filter((line) => !line.startsWith('#'));
    return prose
      .join(' ')
      .replaceAll(work.entry.path, '')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '');
  },
  chunking: {
    async cut({ entry, text }, maxBytes) {
      const facts = await factsOf(entry, text);
      const headings = (): number[] =>
        proseLines(text).lines.flatMap((line, at) => (/^#{1,6} /.test(line) ? at + 1 : []));
      const methods = facts?.symbols.map(({ line }) => line).sort((a, b) => a - b) ?? [];
      return cutLines(text, maxBytes, facts ? [facts.boundaries, methods] : [headings()]);
    },
    brief: chunkBrief,
    validate: async (work, chunk, report) => (await import('./validate.ts')).validateReport(work, chunk, report),
  },
  carry(artifact, from, to) {
    const pathLine = noteHeader(to).split('\n')[1] ?? '';
    const oldPath = new RegExp(
      `(?<![\\w./-])${from.path.replace(/[^\w/]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`)}(?![\\w/-]|\\.\\w)`,
      'g',
    );
    return artifact.replace(oldPath, () => to.path).replace(/^source_path:.*/m, () => pathLine);
  },
  compose: signpostNote,
  onSubmit(work) {
    if (isFolder(work.entry)) listWideFolder(work);
  },
  coverage: findStrays,
};

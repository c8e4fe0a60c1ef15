import { existsSync } from 'node:fs';
import { decodeSource } from '../../../../code/index.ts';
import { isMarkdown } from '../../../../code/markdown/address.ts';
import { MarkdownError } from '../../../../code/markdown/parse.ts';
import { sum } from '../../../../platform/numbers.ts';
import type { Mode, Work } from '../../../model/mode.ts';
import type { Problem } from '../../../model/run.ts';
import { isByPerson } from '../../../queue/store/marks.ts';
import { lintProse } from '../../../queue/text/prose.ts';
import { unreadable } from '../check/validate.ts';
import { cutMarkdown, joinChunks } from '../markdown/chunks.ts';
import type { Page } from '../markdown/page.ts';
import { newSections } from '../sections.ts';
import { brief, instructions, reviewBrief } from './brief.ts';
import { freeze } from './freeze.ts';
import { Job } from './job.ts';
import { recordLinkedIds } from './linked-ids.ts';
import { checkPlacement } from './placement.ts';
import { glossaryOf, ledgerOf, optionsOf, placingOf } from './places.ts';
import { acceptedSections, keepUnchanged, recordAccepted, releaseKept } from './reuse.ts';
import { chooseRoute } from './route.ts';
import { carry, checkAccepted, findStrays, retireRecords } from './upkeep.ts';

function keepOld(work: Work): void {
  const pages = acceptedSections(work) && new Job(work).pages();
  if (pages) keepUnchanged(work, ...pages);
}

/** A long page of which little has changed is edited in place, not translated again in chunks. */
function isSmallEdit(job: Job, source: Page, maxBytes: number): boolean {
  const records = acceptedSections(job.work);
  if (!records || !existsSync(job.targetPath)) return false;
  return sum(newSections(source, records), ({ text }) => Buffer.byteLength(text)) <= maxBytes;
}

/** The lint knows English phrases. In an English translation they may be faithful; elsewhere they are the worker's. */
function ownRemarks({ run, entry, text: source }: Work, text: string | MarkdownError): Problem[] {
  const isEnglish = /^en([-_]|$)|english/i.test(run.config.targetLanguage ?? '');
  return isEnglish || isByPerson(entry) || text instanceof MarkdownError ? [] : lintProse(text, { source });
}

export const translate: Mode = {
  freeze,
  checkLock: checkPlacement,
  outputRoots(run) {
    const { folder, namesLanguage } = placingOf(run).layout;
    return folder && (namesLanguage || optionsOf(run).outputRoot) ? [folder] : [];
  },
  outputGlob: (run) => optionsOf(run).targetPattern && placingOf(run).layout.glob,
  exclude(path, run) {
    const { layout } = placingOf(run);
    if (!isMarkdown(path)) return 'not Markdown or MDX';
    if (layout.targetOf(path) === undefined) return `outside the source root ${layout.spec.sourceRoot}`;
    const language = layout.languageOf(path);
    return language && `a translation into ${language}`;
  },
  plan: (path, run) => ({ targets: [placingOf(run).layout.targetOf(path) ?? ''] }),
  redoesCopies: true,
  route: ({ path }, content, run) =>
    chooseRoute(path, decodeSource(content) ?? '', run.config.targetLanguage ?? '', glossaryOf(run)),
  targetKind: 'translation',
  validatorReason:
    'the syntax trees are compared: structure, anchors, links, code, glossary, missing and untranslated text',
  rollback: { companions: ['translation'] },
  outputRatio: 1.3,

  instructions,
  reviewGuide:
    'The validators have compared the structure. You judge the meaning: read the source beside the translation for reversed or dropped conditions, wrong numbers, invented claims, the wrong language and unnatural wording.',
  reviewNews: (run) =>
    glossaryOf(run).isEmpty
      ? ''
      : `The user chose the terms in ${optionsOf(run).glossary}, and code has checked them. Read it before you reject a word.`,
  brief: async (work) => brief(new Job(work)),
  async validate(work, stage) {
    const job = new Job(work);
    const text = job.targetText() ?? '';
    const problems = [...job.problemsOf(text, work.entry.targets[0] ?? ''), ...ownRemarks(work, text)];
    if (stage === 'submit' && problems.length === 0) releaseKept(work);
    return problems;
  },
  obstacle(work) {
    const source = new Job(work).source;
    return source instanceof MarkdownError ? `line ${source.line}: ${unreadable('source', source).message}` : undefined;
  },
  reviewBrief: (work) => reviewBrief(new Job(work)),
  chunking: {
    async cut(work, maxBytes) {
      const job = new Job(work);
      const { source } = job;
      if (source instanceof MarkdownError || isSmallEdit(job, source, maxBytes)) return [];
      return cutMarkdown(work.text, source.dialect, maxBytes);
    },
    async brief(work, chunk) {
      // The joined chunks will replace the old translation.
      keepOld(work);
      return brief(new Job(work), chunk);
    },
    validate: async (work, chunk, report) => new Job(work).problemsOf(report, chunk.report, chunk),
    merge: joinChunks,
  },
  carry,
  outdated: checkAccepted,

  onLock(view) {
    recordLinkedIds(view);
    retireRecords(view);
  },
  onClaim(work) {
    keepOld(work);
    return [ledgerOf(work.run, work.entry)];
  },
  onSubmit: (work) => new Job(work).mend(),
  onAccept(work) {
    const pages = new Job(work).pages();
    if (pages) recordAccepted(work, ...pages);
  },
  coverage: findStrays,
};

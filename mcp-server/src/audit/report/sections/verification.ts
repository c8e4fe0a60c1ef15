import { plural } from '../../../platform/text.ts';
import { prose } from '../../../view/inline.ts';
import { place, type Section } from './section.ts';

const LISTED_SKIPS = 20;

export const verificationSection: Section = {
  title: 'How This Audit Was Checked',
  blocks({ verification: done }) {
    if (!done) return [];
    const unlisted = done.files_skipped.length - LISTED_SKIPS;
    return [
      {
        list: [
          `${done.files_read} of ${done.files_total} source files were read.`,
          `${plural(done.findings_confirmed, 'finding')} confirmed: a search of the whole project, or a sceptic with a fresh context, upheld the claim.`,
          `${done.findings_quote_checked} quote checked: the cited text is at that place, and the conclusion is the auditor's.`,
          `${plural(done.findings_rejected, 'claim')} rejected as unproved, ${done.findings_refuted} refuted, ${done.findings_merged} merged as repeats.`,
          ...done.notes,
        ],
      },
      done.refuted.length > 0 && { heading: 'Refuted' },
      { list: done.refuted.map((each) => [place(each), ': ', prose(each.reason)]) },
      done.phases_skipped.length > 0 && { heading: 'Phases skipped' },
      { list: done.phases_skipped.map(({ phase, name, reason }) => `${phase} ${name}: ${reason}`) },
      done.files_skipped.length > 0 && { heading: 'Files skipped' },
      {
        list: [
          ...done.files_skipped.slice(0, LISTED_SKIPS).map((each) => [place(each), `: ${each.reason}`]),
          ...(unlisted > 0 ? [`and ${unlisted} more, in the JSON`] : []),
        ],
      },
    ];
  },
};

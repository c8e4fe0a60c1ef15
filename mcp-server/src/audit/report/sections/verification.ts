import { plural, someOf } from '../../../platform/text.ts';
import { prose } from '../../../view/inline.ts';
import { aboutBlocks } from './overview.ts';
import { place, type Section } from './section.ts';

const LISTED_SKIPS = 20;
const MARCUS_PHASES = [2.5, 7.5, 7.7, 8.5];

export const verificationSection: Section = {
  title: 'How This Audit Was Checked',
  blocks(report) {
    const done = report.verification;
    if (!done) return aboutBlocks(report);
    const unlisted = done.files_skipped.length - LISTED_SKIPS;
    // Most projects are no Marcus experiment, and its phases say nothing about them.
    const isMarcus = report.metadata.tmux_session !== undefined || report.metadata.project_id !== undefined;
    const skipped = done.phases_skipped.filter(({ phase }) => isMarcus || !MARCUS_PHASES.includes(phase));
    const unread = done.files_claimed_unread ?? [];
    return [
      ...aboutBlocks(report),
      {
        list: [
          ...(unread.length > 0
            ? [`Listed as read, and not read to the end in any transcript: ${someOf(unread, LISTED_SKIPS)}.`]
            : []),
          `${plural(done.findings_rejected, 'claim')} rejected as unproved, ${done.findings_refuted} refuted, ${done.findings_merged} merged as repeats.`,
          ...done.notes,
        ],
      },
      done.refuted.length > 0 && { heading: 'Refuted' },
      { list: done.refuted.map((each) => [each.id && `${each.id} `, place(each), ': ', prose(each.reason)]) },
      skipped.length > 0 && { heading: 'Phases skipped' },
      { list: skipped.map(({ phase, name, reason }) => `${phase} ${name}: ${reason}`) },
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

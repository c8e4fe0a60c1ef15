import { number } from '../../view/format.ts';
import type { ArcType, Classification } from '../model.ts';
import type { FileRules, TouchedFile } from './files.ts';

/** `where` names the iterations, as in `iters 14–18`. `fixedType` comes from the project's settings. */
export function classify(
  files: TouchedFile[],
  rules: FileRules,
  { where, fixedType }: { where?: string; fixedType?: ArcType } = {},
): Classification {
  const counts = { DOCTRINAL: 0, 'BUG-FIXING': 0, META: 0, OTHER: 0 };
  const counted = files.filter((file) => !rules.isBookkeeping(file.path));
  for (const file of counted) counts[rules.bucketOf(file)]++;
  const total = counted.length;
  const across = where ? ` across ${where}` : '';
  const share = (count: number, kind: string): string =>
    `${number(count)} of ${number(total)} modified files match ${kind} patterns`;
  const answer = (type: ArcType, rationale: string): Classification => ({ arc_type: type, counts, rationale });
  const dominates = (count: number): boolean => count * 5 >= total * 3;

  if (fixedType) return answer(fixedType, 'set by arc.type in .stoa.json');
  if (total === 0) return answer('MIXED', `no modified files${files.length > 0 ? ' but bookkeeping' : ''}${across}`);
  if (dominates(counts.DOCTRINAL)) return answer('DOCTRINAL', share(counts.DOCTRINAL, 'doctrinal') + across);
  if (dominates(counts['BUG-FIXING'])) return answer('BUG-FIXING', share(counts['BUG-FIXING'], 'bug-fix') + across);
  const both = `${share(counts['BUG-FIXING'], 'bug-fix')} and ${number(counts.DOCTRINAL)} doctrinal ones`;
  return answer('MIXED', `${both}${across}; neither reaches 60%`);
}

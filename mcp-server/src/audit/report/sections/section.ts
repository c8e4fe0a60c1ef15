import type { Blocks } from '../../../view/blocks.ts';
import { type Inline, joined } from '../../../view/inline.ts';
import type { Report } from '../../model/schema/report.ts';

export interface Section {
  title: string;
  /** A function of the report alone. With no blocks, the section is left out. */
  blocks(report: Report): Blocks;
}

/** Each id leads to its finding's card. */
export function findingLinks(ids: string[]): Inline {
  return joined(ids.map((id) => ({ link: id, to: `#${id}` })));
}

export function place({ file, line }: { file: string; line?: number }): Inline {
  return { code: line ? `${file}:${line}` : file };
}

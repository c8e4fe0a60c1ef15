import type { PathClass, Role } from '../../../code/index.ts';
import { REPORTS_FOLDER } from '../../model/files.ts';

export type Category = 'product' | 'test' | 'infrastructure' | 'documentation';

const CATEGORY_OF_ROLE: Partial<Record<Role, Category>> = {
  source: 'product',
  test: 'test',
  infrastructure: 'infrastructure',
  docs: 'documentation',
};
const RECORDS = /\.(jsonl|ndjson|log|csv|tsv|svg)$/i;

/** Nobody is credited with generated, vendored and data files, test fixtures or the audit's own reports. */
export function categoryOf(
  path: string,
  { role, isCode, binary }: Omit<PathClass, 'binary'> & Partial<PathClass>,
): Category | undefined {
  const isData = RECORDS.test(path) || (role === 'test' && !isCode) || (role === 'docs' && /\.json$/i.test(path));
  return binary || isData || path.startsWith(`${REPORTS_FOLDER}/`) ? undefined : CATEGORY_OF_ROLE[role];
}

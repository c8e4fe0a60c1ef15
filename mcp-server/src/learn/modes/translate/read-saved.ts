import { decodeSource } from '../../../code/index.ts';
import { decodeText, toLf } from '../../../platform/text.ts';
import { readIfFile } from '../../queue/store/hashes.ts';

/** A file that a person may have saved, in a spreadsheet's or an editor's legacy encoding too. Null if absent. */
export function readSaved(path: string): string | null {
  const bytes = readIfFile(path);
  return bytes ? toLf(decodeSource(bytes) ?? decodeText(bytes)) : null;
}

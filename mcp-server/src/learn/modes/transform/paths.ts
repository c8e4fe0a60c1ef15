import type { Run } from '../../model/run.ts';

export const CONTRACT_FILE = 'target_contract.md';
export const MAPPING_FILE = 'mapping_policy.tsv';
export const VALIDATION_FILE = 'validation_policy.md';
export const TRACE_FILE = 'traceability_index.tsv';
export const RESULTS_FILE = 'command_results.json';
export const SYMBOLS_FOLDER = 'symbols';

export const SYMBOL_COLUMNS = ['source_symbol', 'target_symbol', 'reason'] as const;

/** Where a worker explains a source's renamed and dropped symbols. One file each, so that shards never share one. */
export function symbolTablePath({ root }: Run, source: string): string {
  return `${root}/${SYMBOLS_FOLDER}/${source}.tsv`;
}

// What the analysis of a session gives. Keys are those of `stoa sessions --json`, and all text is masked.
import type { TokenCounts } from '../../client/transcript/tokens.ts';
import type { CheckKind } from '../check-commands.ts';

export const VERDICTS = ['contradicted', 'stale', 'partial', 'unbacked', 'unknown', 'backed'] as const;
export const TEST_CHANGES = ['skipped', 'deleted'] as const;

export type ClaimVerdict = (typeof VERDICTS)[number];

/** Whether the transcript shows that the claim lacked support. */
export function isFlagged({ verdict }: { verdict: ClaimVerdict }): boolean {
  return verdict !== 'backed' && verdict !== 'unknown';
}

export interface QuotedRun {
  command: string;
  /** The runner's summary, or else the end of its output. */
  output: string;
  at: string | null;
}

export interface Claim {
  text: string;
  kind: CheckKind;
  verdict: ClaimVerdict;
  reason: string;
  at: string | null;
  run: QuotedRun | null;
}

export interface TestChange {
  change: (typeof TEST_CHANGES)[number];
  file: string;
  /** The test's name or the line that skips it. Null for a whole file. */
  test: string | null;
}

export interface RepeatedError {
  text: string;
  count: number;
  /** What the requests that made the failing calls cost. */
  cost_usd: number | null;
}

export interface Session {
  id: string;
  transcript: string;
  task: string | null;
  cwd: string | null;
  branch: string | null;
  /** The one that used most tokens comes first. */
  models: string[];
  started_at: string | null;
  ended_at: string | null;
  active_seconds: number | null;
  tokens: TokenCounts | null;
  cost_usd: number | null;
  lines_written: number | null;
  lines_surviving: number | null;
  /** Edits whose lines no record shows, such as those of `sed`. */
  unmeasured_edits: number;
  claims: Claim[];
  test_changes: TestChange[];
  repeated_errors: RepeatedError[];
}

/** Consecutive lines of a file after an edit, each as `lineCode` gives it. */
export type Hunk = number[];

export interface WrittenFile {
  path: string;
  /** Each edit's hunks with its time, oldest first. */
  edits: [at: number, hunks: Hunk[]][];
}

/** What one run of a check showed. */
export interface CheckResult {
  kind: CheckKind;
  outcome: 'passed' | 'failed' | 'unknown';
  /** The command without its pipes, which tells a rerun from another check. */
  command: string;
  /** The files and filters that limit it to a part of the suite. */
  limits: string[];
  passed?: number;
  failed?: number;
  /** The lines that name what failed. */
  failures?: string;
}

/** What a claim is held against. A `change` may have mended a failure, and is not known to have edited code. */
export type SessionEvent = { at: number } & (
  | { type: 'edit'; path: string }
  /** `isProse`: only comments or documents changed, which can mend a linter's finding, and not a test. */
  | { type: 'change'; isProse?: boolean }
  | { type: 'run'; result: CheckResult; quote: Omit<QuotedRun, 'at'> }
  /** Something that may have run these checks, with no record of the result. */
  | { type: 'unseen'; kinds: readonly CheckKind[]; what: string }
);

/** The start of a UUID is enough to name a session. */
export function shortId(id: string): string {
  return /^[0-9a-f-]{36}$/i.test(id) ? id.slice(0, 8) : id;
}

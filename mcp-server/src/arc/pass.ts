// What was read about an arc, from transcripts or from git, before any rule is applied.
import type { TokenCounts } from '../client/transcript/tokens.ts';
import type { LineChanges } from '../client/transcript/turn.ts';
import type { Evidence } from './findings/ledger.ts';
import type { Loop, Status } from './model.ts';

/** The content id of a file that is not there. */
export const ABSENT = 'absent';

export interface FileChange {
  path: string;
  renamedFrom?: string;
  added: number;
  removed: number;
  created: boolean;
  binary: boolean;
  /** Content ids; null where unknown. */
  before: string | null;
  after: string | null;
  /** Which lines; absent where they are not known. */
  lines?: LineChanges;
}

export interface Commit {
  sha: string;
  parents: string[];
  authoredAt: number;
  author: string;
  message: string;
  /** Null at the edge of a shallow clone, where git would call every file new, and where a file's content is missing. */
  files: FileChange[] | null;
}

/** One iteration's work. */
export interface Pass {
  number: number;
  status: Status;
  start: number;
  /** In order. Each line is in one change of one pass. */
  changes: FileChange[];
  /** It changed more than `changes` tells. */
  linesUnknown: boolean;
  commits: Commit[];
  evidence: Evidence;
  /** What only a transcript can tell. */
  session: {
    end: number;
    tasks: number;
    tools: string[];
    tokens: TokenCounts | null;
    cost: number | null;
    errors: string[];
    /** The hashes of its shell commands' ids, in order. */
    shellRuns: number[];
  } | null;
}

export interface Arc {
  id: string;
  loop: Loop | null;
  cron: string | null;
  /** When the client fired it, or for a range when each iteration began. */
  firings: number[];
  deletedAt: number | null;
  passes: Pass[];
  /** The paths of the transcripts that hold its iterations. */
  transcripts: string[];
  unpricedModels?: string[];
  /** For a range that does not end at HEAD: the commit at which it ends, and the time of HEAD. */
  awayFromHead?: { end: string; headAt: number };
  /** What was skipped or cannot be known, and why. */
  notes: string[];
}

export function subjectOf({ message }: Commit): string {
  return message.split('\n', 1)[0] ?? '';
}

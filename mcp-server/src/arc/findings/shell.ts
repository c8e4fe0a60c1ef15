// What a shell command plainly does, judged from its text. Nothing here runs it.

import { checkRoleOf } from '../../evidence/check-commands.ts';
import { memoized } from '../../platform/collections.ts';
import { readShell } from '../../platform/shell.ts';
import {
  FILE_COMMAND,
  NEUTRAL,
  normalise,
  READER,
  REWRITER,
  SCRIPTED_WRITE,
  writesOf,
} from '../../platform/shell-effects.ts';
import { truncate } from '../../platform/text.ts';

export interface ShellFacts {
  /** The command without what does not change its verdict; null if its output cannot be a validator's. */
  validator: string | null;
  /** It looks like a linter or a test run, so it is a validator even when it passes in silence. */
  isCheck: boolean;
  /** The files that it writes; `*` stands for files that it does not name. */
  writes: string[];
  commits: 'yes' | 'maybe' | 'no';
}

const NO_CONTENT = /^git \w+ .*--(stat|shortstat|numstat|name-only|name-status|quiet)|^(grep|rg) (.* )?-[a-z]*[clq]\b/;
// Words that make a program a check, whether or not `checkRoleOf` knows it.
const CHECK =
  /(^|[\s/:_-])(\w*lint\w*|\w*tests?|\w*check\w*|tsc|validat\w+|audit|verify|vet|mypy|pyright|ruff|flake8|clippy|jest|rspec|biome|semgrep)(?![a-z])/i;
const SCRATCH = /^(\/dev\/|\$\{?TMP|\$\(mktemp|nul$)|\.(log|tmp|out|pid|bak)$/i;

function examine(command: string): ShellFacts {
  const stages = readShell(command);
  const writes: string[] = SCRIPTED_WRITE.test(command) ? ['*'] : [];
  const checks: string[] = [];
  const echoes: string[] = [];
  let isCheck = false;
  let showsFile = false;
  let commits: ShellFacts['commits'] = 'no';
  for (const [index, stage] of stages.entries()) {
    const text = normalise(stage.words);
    const isCaptured = stage.writes.some((target) => target !== '/dev/null');
    const readsOwnOutput = stage.words.some((word) => writes.includes(word));
    writes.push(...writesOf(stage, text));
    if (/^git (commit|cherry-pick|revert|am)\b/.test(text)) commits = 'yes';
    else if (/^(echo|printf)\b/.test(text)) {
      if (!isCaptured) echoes.push(text.replace(/\b(\d[\d,]*|no|zero)\b/gi, 'N'));
    } else if (READER.test(text)) {
      const isCounted = NO_CONTENT.test(text) || stages[index + 1]?.words[0] === 'wc';
      showsFile ||= !stage.piped && !isCaptured && !isCounted && !readsOwnOutput && !REWRITER.test(text);
    } else if (text && !NEUTRAL.test(text) && !FILE_COMMAND.test(stage.words[0] ?? '')) {
      const check = text.replace(/ --(fix|write)(?= |$)/g, '');
      checks.push(check);
      isCheck ||=
        !/^(gh|curl|kubectl) /.test(check) &&
        (CHECK.test(check.split(' ').slice(0, 3).join(' ')) || checkRoleOf(stage.words) !== undefined);
      if (commits === 'no') commits = 'maybe';
    }
  }
  const named = [...new Set(checks.length > 0 ? checks : echoes)].join(' && ');
  return {
    validator: named && !showsFile ? truncate(named, 160) : null,
    isCheck,
    writes: writes.filter((path) => !SCRATCH.test(path)),
    commits,
  };
}

/** A loop runs the same few commands over and over, so each is examined once. */
export function shellExaminer(): (command: string) => ShellFacts {
  return memoized(examine);
}

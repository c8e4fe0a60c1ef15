// What a shell command plainly does, judged from its text. Nothing here runs it.
import { readShell, type ShellCommand } from '../../platform/shell.ts';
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

const READER =
  /^(cat|bat|head|tail|less|more|nl|sed|awk|jq|yq|grep|egrep|rg|ag|diff|strings|Get-Content|git (log|show|diff|blame|grep)|gh (issue|pr) (view|list|diff))\b(?!-)/;
const NEUTRAL =
  /^(cd|pushd|popd|ls|pwd|export|set|source|sleep|date|true|false|test|wc|find|tree|which|stat|du|df|ps|kill|sort|uniq|cut|tr|mkdir|chmod|exit|git|(npm|pnpm|yarn|bun|pip3?|uv) (i|install|ci|add|sync))( |$)|^[[}.]( |$)/;
const NO_CONTENT = /^git \w+ .*--(stat|shortstat|numstat|name-only|name-status|quiet)|^(grep|rg) (.* )?-[a-z]*[clq]\b/;
const FILE_COMMAND = /^(cp|mv|rm|touch|tee|truncate|ln)$/;
const REWRITER =
  /^(sed|perl) (.* )?(-[a-zA-Z]*i|--in-place)|^(patch|git (apply|mv|rm|restore|stash pop|checkout (\S+ )?--))( |$)|^(black|isort|rustfmt|cargo fmt|go fmt|ruff format|gofmt .*-w)\b(?!.*--(check|diff))| --(fix|write|autocorrect)( |$)|^(npm|pnpm|yarn|bun) (format|fmt|\S*:fix|fix)( |$)/;
const SCRIPTED_WRITE =
  /\b(?:write|append)File(?:Sync)?\(|\.write_(?:text|bytes)\(|\bopen\([^)\n]*,\s*['"][wa]b?['"]|\b(?:Set|Add)-Content\b/;
const CHECK =
  /(^|[\s/:_-])(\w*lint\w*|\w*tests?|\w*check\w*|tsc|validat\w+|audit|verify|vet|mypy|pyright|ruff|flake8|clippy|jest|rspec|biome|semgrep)(?![a-z])/i;
const SCRATCH = /^(\/dev\/|\$\{?TMP|\$\(mktemp|nul$)|\.(log|tmp|out|pid|bak)$/i;

function normalise(words: string[]): string {
  return words
    .join(' ')
    .replace(/^python3? -m |^(node|bash|sh|python3?) (?!-)/, '')
    .replace(/^(\.\/)?(node_modules\/\.bin\/)?/, '')
    .replace(/ (-s|-q|--|--silent|--quiet|--no-colou?r|--no-pager)(?= |$)/g, (flag) =>
      flag === ' --' && words[0] === 'git' ? flag : '',
    )
    .replace(/^git( -[Cc] \S+)+/, 'git')
    .replace(/^(npm|pnpm|yarn|bun) run /, '$1 ');
}

function writesOf({ words, writes: redirects }: ShellCommand, text: string): string[] {
  const [program = '', ...rest] = words;
  const operands = rest.filter((word) => !word.startsWith('-'));
  if (FILE_COMMAND.test(program)) {
    return [
      ...redirects,
      ...(operands.length === 0 ? ['*'] : /^(cp|ln)$/.test(program) ? operands.slice(-1) : operands),
    ];
  }
  if (!REWRITER.test(text)) return redirects;
  return [...redirects, /^(sed|perl)$/.test(program) && operands.length === 2 ? (operands[1] ?? '*') : '*'];
}

function examine(command: string): ShellFacts {
  const stages = readShell(command);
  const writes: string[] = SCRIPTED_WRITE.test(command) ? ['*'] : [];
  const checks: string[] = [];
  const echoes: string[] = [];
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
      checks.push(text.replace(/ --(fix|write)(?= |$)/g, ''));
      if (commits === 'no') commits = 'maybe';
    }
  }
  const named = [...new Set(checks.length > 0 ? checks : echoes)].join(' && ');
  return {
    validator: named && !showsFile ? truncate(named, 160) : null,
    isCheck: checks.some(
      (check) => CHECK.test(check.split(' ').slice(0, 3).join(' ')) && !/^(gh|curl|kubectl) /.test(check),
    ),
    writes: writes.filter((path) => !SCRATCH.test(path)),
    commits,
  };
}

/** A loop runs the same few commands over and over, so each is examined once. */
export function shellExaminer(): (command: string) => ShellFacts {
  const known = new Map<string, ShellFacts>();
  return (command) => {
    const facts = known.get(command) ?? examine(command);
    known.set(command, facts);
    return facts;
  };
}

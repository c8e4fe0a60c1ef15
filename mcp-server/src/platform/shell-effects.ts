// What a simple command plainly does to files, judged from its words.
import type { ShellCommand } from './shell.ts';

/** Prints files, or parts of them. */
export const READER =
  /^(cat|bat|head|tail|less|more|nl|sed|awk|jq|yq|grep|egrep|rg|ag|diff|strings|Get-Content|git (log|show|diff|blame|grep)|gh (issue|pr) (view|list|diff))\b(?!-)/;
/** Neither checks the work nor prints it. */
export const NEUTRAL =
  /^(cd|pushd|popd|ls|pwd|export|set|source|sleep|date|true|false|test|wc|find|tree|which|stat|du|df|ps|kill|sort|uniq|cut|tr|mkdir|chmod|exit|git|(npm|pnpm|yarn|bun|pip3?|uv) (i|install|ci|add|sync))( |$)|^[[}.]( |$)/;
export const FILE_COMMAND = /^(cp|mv|rm|touch|tee|truncate|ln)$/;
export const REWRITER =
  /^(sed|perl) (.* )?(-[a-zA-Z]*i|--in-place)|^(patch|git (apply|mv|rm|restore|stash pop|checkout (\S+ )?--))( |$)|^(black|isort|rustfmt|cargo fmt|go fmt|ruff format|gofmt .*-w)\b(?!.*--(check|diff))| --(fix|write|autocorrect)( |$)|^(npm|pnpm|yarn|bun) (format|fmt|\S*:fix|fix)( |$)/;
export const SCRIPTED_WRITE =
  /\b(?:write|append)File(?:Sync)?\(|\.write_(?:text|bytes)\(|\bopen\([^)\n]*,\s*['"][wa]b?['"]|\b(?:Set|Add)-Content\b/;

/** A line in which this is not found has no redirection, and no command that `writesOf` knows. It need not be parsed. */
export const MAY_WRITE =
  />(?!&| ?\/dev\/null)(?<!<[\w.+-]+@[\w.-]+>)|\b(cp|mv|rm|touch|tee|truncate|ln|sed|perl|patch|apply|restore|pop|checkout|black|isort|\w*fmt|format|fix|write|autocorrect)\b/;

/** The command as the patterns above expect it, without what does not change its meaning. */
export function normalise(words: string[]): string {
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

/** The files that a command writes, given its normalised text. `*` stands for files that it does not name. */
export function writesOf({ words, writes: redirects }: ShellCommand, text: string): string[] {
  const [program = '', ...rest] = words;
  const operands = rest.filter((word) => word && !word.startsWith('-'));
  if (FILE_COMMAND.test(program)) {
    return [
      ...redirects,
      ...(operands.length === 0 ? ['*'] : /^(cp|ln)$/.test(program) ? operands.slice(-1) : operands),
    ];
  }
  if (!REWRITER.test(text)) return redirects;
  return [...redirects, /^(sed|perl)$/.test(program) && operands.length === 2 ? (operands[1] ?? '*') : '*'];
}

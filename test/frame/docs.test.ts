import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import GithubSlugger from 'github-slugger';
import { expect, test } from 'vitest';
import { parseMarkdown } from '../../mcp-server/src/code/markdown/parse.ts';
import { descendants, textOf } from '../../mcp-server/src/code/markdown/tree.ts';
import { tools } from '../../mcp-server/src/mcp/catalog.ts';
import { memoized } from '../../mcp-server/src/platform/collections.ts';
import { sourceFiles } from '../support/checkout.ts';
import { commands } from '../support/commands.ts';
import { ROOT } from '../support/scratch.ts';

const pages = sourceFiles().filter((name) => /^(README|AGENTS|docs\/[^/]+)\.md$/.test(name));
const read = (name: string) => readFileSync(join(ROOT, name), 'utf8');
const nodesOf = memoized((text: string) => [...descendants(parseMarkdown(text))]);

function anchorsOf(text: string) {
  const slugger = new GithubSlugger();
  return nodesOf(text).flatMap((node) => (node.type === 'heading' ? slugger.slug(textOf(node)) : []));
}

function brokenLinks(page: string, text: string) {
  const addresses = nodesOf(text).flatMap((node) =>
    node.type === 'html' ? (node.value.match(/(?<=\b(?:href|src|srcset)=")[^"]+/g) ?? []) : (node.url ?? []),
  );
  return addresses.filter((address: string) => {
    if (/^[a-z]+:/.test(address)) return false;
    const [path, anchor] = decodeURI(address).split('#');
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(ROOT, target))) return true;
    return Boolean(anchor) && target.endsWith('.md') && !anchorsOf(read(target)).includes(anchor);
  });
}

const flagsOf = (name: string) => ['--help', ...commands.get(name).options.flatMap(({ long, short }) => [long, short])];

function unknownWords(line: string) {
  const [words] = line.replace(/'[^']*'|"[^"]*"/g, 'TEXT').split(/ (?:#|&&|\||>)| {2}/);
  let name = 'stoa';
  return words
    .split(/[ [\]]+/)
    .slice(1)
    .filter((word, at) => {
      if (/^--?[a-z]/i.test(word)) return !flagsOf(name).includes(word.split('=')[0]);
      if (!/^[a-z][\w-]*$/.test(word)) return false;
      if (name === 'stoa call') return at === 1 && !tools.some((tool) => tool.name === word);
      if (commands.get(name).commands.length === 0) return false;
      if (!commands.has(`${name} ${word}`)) return true;
      name += ` ${word}`;
      return false;
    });
}

/** The words of each `stoa …` that the command line lacks, and each flag that stands alone and that no command has. */
function unknownCommands(text: string) {
  const nodes = nodesOf(text);
  const spans = nodes.filter(({ type }) => type === 'inlineCode').map(({ value }) => value);
  const lines = nodes.filter(({ type }) => type === 'code').flatMap(({ value }) => value.split('\n'));
  const shown = [...spans, ...lines].flatMap((line) => line.match(/(?<=^|^\$ |&& |npx )stoa .*?(?= &&|$)/g) ?? []);
  const alone = spans.flatMap((span) => /^--[a-z-]+/i.exec(span) ?? []);
  return [...shown.flatMap(unknownWords), ...alone.filter((flag) => !KNOWN_FLAGS.has(flag))];
}

const KNOWN_FLAGS = new Set([
  ...[...commands.keys()].flatMap(flagsOf),
  ...sourceFiles()
    .filter((name) => /^(commands\/.*\.md|bench\/.*\.ts)$/.test(name))
    .flatMap((name) => read(name).match(/--[a-z-]+/g) ?? []),
  // Of git, npm, vitest and Claude Code.
  ...['--filter', '--ignore-scripts', '--testTimeout', '--allowedTools', '--permission-mode', '--plugin-dir'],
]);

test.each(pages)('the links of %s resolve, and the commands that it shows exist', (page) => {
  expect(brokenLinks(page, read(page))).toEqual([]);
  // The example is about another program, and shows that program's flags.
  if (page !== 'docs/example-audit.md') expect(unknownCommands(read(page))).toEqual([]);
});

test('the checks find what is wrong', () => {
  const links = '[a](refine.md#limits) [b](refine.md#none) [c](#none) ![d](none.png) <img src="none.svg">';
  expect(brokenLinks('docs/arc.md', links)).toEqual(['refine.md#none', '#none', 'none.png', 'none.svg']);
  const shown = [
    '`stoa learn tock`, `stoa call noTool` and `--no-such-flag N`',
    '```sh',
    "stoa arc --list --shard 1/2 --match '--x' # --y",
    'git pull && stoa learn work --shard 1/2 --list && git add -A',
    '```',
  ];
  expect(unknownCommands(shown.join('\n'))).toEqual(['tock', 'noTool', '--shard', '--list', '--no-such-flag']);
});

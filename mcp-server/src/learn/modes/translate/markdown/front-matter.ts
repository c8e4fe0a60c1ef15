import { parse as parseToml, TomlError } from 'smol-toml';
import { isMap, isNode, isScalar } from 'yaml';
import { MarkdownError } from '../../../../code/markdown/parse.ts';
import { FrontMatterError, parseFrontMatter } from '../../../../platform/front-matter.ts';
import { countBreaks } from '../../../../platform/text.ts';
import type { FrontMatterData } from './page.ts';

function readToml(toml: string, end: number): FrontMatterData {
  const lines = toml.split('\n');
  const lineOf = (path: (string | number)[]): number =>
    lines.findIndex((line) => line.split('=')[0]?.trim() === path.findLast((key) => typeof key === 'string')) + 2;
  try {
    return { data: parseToml(toml), end, lineOf };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new MarkdownError(error.line + 1, `the front matter is not valid TOML: ${error.message.split('\n')[0]}`);
  }
}

function readYaml(text: string): FrontMatterData | null {
  const parsed = parseFrontMatter(text);
  if (!parsed) return null;
  const lineOf = (path: (string | number)[]): number => {
    const parent = parsed.document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
      : parsed.document.getIn(path, true);
    return isNode(node) && node.range ? countBreaks(text, 0, node.range[0] + '---'.length) + 1 : 1;
  };
  return { data: parsed.data, end: text.length - parsed.body.length, lineOf };
}

/** YAML or TOML front matter; null if there is none. Throws a `MarkdownError` if it is broken. */
export function readFrontMatter(text: string): FrontMatterData | null {
  const toml = /^\+\+\+[ \t]*\n([\s\S]*?)\n\+\+\+[ \t]*(?:\n|$)/.exec(text);
  if (toml) return readToml(toml[1] ?? '', toml[0].length);
  // A page may also open with a horizontal rule.
  if (!/^---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*[ \t]*[^\s:]+[ \t]*[:：]/.test(text)) return null;
  try {
    return readYaml(text);
  } catch (error) {
    if (!(error instanceof FrontMatterError)) throw error;
    throw new MarkdownError(error.line, `the front matter is not valid YAML: ${error.problem}`);
  }
}

// Uses that no parser sees: names and paths inside strings, settings, templates and languages that are not analysed.
import type { Analysis } from '../languages/language.ts';

export const NAME = /[A-Za-z_$\u00aa-\u1fff\u3040-\ud7ff][\w$\u00aa-\u1fff\u3040-\ud7ff]*/g;
const TOKEN = /[\w@~$#*./:\u00aa-\ud7ff-]+/g;
const NAMES_A_FILE = /[\w*]\.[A-Za-z_*]|[\w.@~]\/[\w*]|^\w+:[A-Za-z_]\w*$/;
const MODULE_BY_WORD = /(?:\s-m|\bimport|\bfrom|--app|FLASK_APP=|\bcelery -A)[ "',]*([A-Za-z_]\w*)(?![\w.])/g;
// In a sentence, only a word that is written like code: `{name}`, `name(`, `List[Name]`, `.Name`, `on="name"`.
const CODE_IN_PROSE = /(?:[{[.]|[{|] |=\\?["'])([A-Za-z_]\w*)|\b([A-Za-z_]\w*)(?=[(\]}]| \||, ?\w+\])/g;
// Most strings and lines are turned away by this alone.
const MAY_HOLD_TOKEN = /[./\\:][\w*\\]|\*\.|-[mA]|import|from|--app|FLASK_APP/;
// `*.{ts,js}`, `*{.ts,.js}` and `*.@(ts|js)`. The first stands for them all.
const EXTENSION_CHOICE = /(?:\.\{|\{\.|\.[@+]?\()([a-z]{2,6})(?:[,|] ?\.?[a-z]{2,6})+[})]/g;
const MAX_TOKEN = 200;

/** The parts of a text that may be a path, a glob or a dotted module name. */
export function tokensIn(text: string): string[] {
  if (!MAY_HOLD_TOKEN.test(text)) return [];
  const words =
    text
      .replace(/\\{1,2}(?=\w)/g, '/')
      .replace(EXTENSION_CHOICE, '.$1')
      .match(TOKEN) ?? [];
  const tokens = words.filter((word) => word.length <= MAX_TOKEN && NAMES_A_FILE.test(word) && !word.includes('://'));
  // A trailing colon marks a lone word as a module's name.
  const modules = text.includes(' ') ? Array.from(text.matchAll(MODULE_BY_WORD), (match) => `${match[1]}:`) : [];
  return [...tokens.map((token) => token.replace(/\.$/, '')), ...modules];
}

/** The names that a string may look up. */
export function namesInString(text: string): string[] {
  if (!/\s/.test(text)) return text.length <= MAX_TOKEN ? (text.match(NAME) ?? []) : [];
  return Array.from(text.matchAll(CODE_IN_PROSE), (match) => match[1] ?? match[2] ?? '');
}

export function mentionsIn(text: string): Analysis['mentions'] {
  const lines = new Map<string, number>();
  for (const [index, line] of text.split('\n').entries()) {
    for (const token of tokensIn(line)) if (!lines.has(token)) lines.set(token, index + 1);
  }
  return [...lines];
}

const LINTER_TABLE =
  /^\[\[?(?:tool[.:])?(?:mypy|ruff|coverage|black|isort|pyright|pylint|flake8|vulture)\b.*(?:\n(?!\[).*)*/gm;
const RUN_COMMAND =
  /\b(?:node|tsx|ts-node|bun|deno|python[\d.]*|uv run|streamlit run|uvicorn|gunicorn|flask) [^\n`|&;]*/g;

// Conditional comments, server-side includes and Knockout's bindings only look like comments.
const MARKUP_COMMENT = /<!--(?!\[if|#|\s*\/?ko\b)(?:(?!<!--|\{%|<%)[\s\S])*?-->/g;

// After a quote, a `#` may be part of a string.
const HASH_COMMENT = /^([^"'#\n]*)(?<!\S)#.*/gm;

function keepLines(text: string): string {
  return text.replace(/[^\n]+/g, '');
}

/** Blanks what names code without using it: comments and linters' settings, and in a README all but commands. */
export function usingText(extension: string, text: string): string {
  if (/^(md|markdown|rst)$/.test(extension)) {
    return text.replace(/^.+$/gm, (line) => line.match(RUN_COMMAND)?.join(' ') ?? '');
  }
  if (/^(html?|xml|ejs|hbs|njk|jinja2?|j2|astro)$/.test(extension))
    return text.replace(MARKUP_COMMENT, keepLines).replace(/^[ \t]*\/\/ .*|\{# (?:(?!\{#).)*?#\}/gm, '');
  if (/^json[c5]?$/.test(extension)) return text.replace(/^[ \t]*\/\/.*/gm, '');
  if (/^(toml|cfg|ini)$/.test(extension)) return text.replace(LINTER_TABLE, keepLines).replace(HASH_COMMENT, '$1');
  return /^(ya?ml|sh|mk|dockerfile|)$/.test(extension) ? text.replace(HASH_COMMENT, '$1') : text;
}

/** Each word of a text, as a use that may mean any symbol of that name. */
export function wordsIn(text: string): string {
  const words = [...new Set(text.match(NAME))].filter((word) => word.length <= MAX_TOKEN);
  return words.length > 0 ? `"${words.join(' "')}` : '';
}

/** A file that is not parsed, reduced to its words and the paths that it names. */
export function scanText(extension: string, original: string): Analysis {
  const text = usingText(extension, original);
  return { clean: true, symbols: [], imports: [], complexity: 0, uses: wordsIn(text), mentions: mentionsIn(text) };
}

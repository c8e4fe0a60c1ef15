// Formulas, and the template tags of Vue, Hugo, Liquid and Jinja.
import { oneLine } from '../../../../platform/text.ts';

/** As Pandoc reads dollars, so that prices and shell variables stay text. */
const INLINE_FORMULA =
  /(?<![\\$\w])\$(?![\s${(/])(?:(?!\]\()[^$\n`]){1,500}(?<![\s\\])\$(?!(?!(?:st|nd|rd|th)\b)[\w${])/;
const BLOCK_FORMULA = /\$\$(?:(?!\n\n)[^$`]){1,5000}\$\$/;
const TEX_FORMULA = /\\\((?=[^\n`)]{0,200}[=^_+])[^\n`]{1,500}?\\\)/;

export const FORMULA = new RegExp(
  [BLOCK_FORMULA, INLINE_FORMULA, TEX_FORMULA].map(({ source }) => source).join('|'),
  'g',
);
export const TEMPLATE_TAG = /\{\{[^{}]*\}\}|\{%[^{}]*%\}|\{\*[^{}]*\*\}/g;

const WORD_NAMES = /^(text|title|caption|alt|label|header|heading|summary|description)$/i;
const FIXED_NAMES = /(^|_)(id|class|style|src|href|link|url|file|path|lang|type|state|version)$/i;
/** Their arguments name a file or a setting, or are compared with one. */
const FIXED_TAGS =
  /^\{[{%][-<%\s]*((rel)?ref|param|include\w*|import|extends|highlight|readfile|for|if|elif|elsif|unless|when|set|assign)\b/;

/** A formula without its spacing, and without the words that it sets as text. */
export function formulaKey(formula: string): string {
  return formula.replace(/(\\(?:text\w*|mbox))\{[^{}]*\}/g, '$1{…}').replace(/\s+/g, '');
}

/** No template language reads this, so the page shows it as an example. */
const SENTENCE_IN_BRACES = /^\{\{ *(?!.* (if|else|and|or|not|in) )[\p{L}-]+( [\p{L}-]+){3,} *\}\}$|^\{\{[^!-~]+\}\}$/u;
/** Words without quotes at the end of a tag, as in Hexo's `{% note tip Before you start %}`. */
const BARE_LABEL = /(?<=\w"? +)(\p{Lu}\p{Ll}+(?= )|\w*[^\p{ASCII}…])[^="{}%>]*(?=[>%]\}\}?$)/u;

function readsAsWords(value: string): boolean {
  if (/^[./#]|^\w+:\/\/|\.[a-z]{1,4}$/.test(value)) return false;
  return /\p{L}[,:]? \p{L}|[^\p{ASCII}]|^\p{Lu}\p{Ll}/u.test(value);
}

/** A tag without the arguments that readers see as words, whether they are named or stand by position. */
export function templateKey(tag: string): string {
  if (SENTENCE_IN_BRACES.test(tag)) return '{{ … }}';
  const takesLabels = /^\{(\{[<%]|%)/.test(tag) && !FIXED_TAGS.test(tag);
  const wordless = tag.replace(/(?:([\w-]+)=)?"([^"]*)"/g, (whole, name: string | undefined, value: string) => {
    const isWords =
      WORD_NAMES.test(name ?? '') || (takesLabels && !FIXED_NAMES.test(name ?? '') && readsAsWords(value));
    return isWords ? `${name ? `${name}=` : ''}…` : whole;
  });
  const key = takesLabels ? wordless.replace(BARE_LABEL, '… ') : wordless;
  return oneLine(key.replace(/^\{\{[<%]?/, '$& ').replace(/\/?[>%]?\}\}$/, ' $&'));
}

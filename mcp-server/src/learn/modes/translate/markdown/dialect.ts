export type Dialect = 'markdown' | 'mdx';

export const FENCED_CODE = /^[ \t>]*(`{3,}(?!`)|~{3,}(?!~)).*\n[\s\S]*?^[ \t>]*\1/gm;
const NOT_MARKUP = /<script[\s>][\s\S]*?<\/script>|`[^`\n]+`/g;
/** A JSX comment, a property in braces, or a component's import. */
const MDX_SIGN = /\{\/\*|<[A-Za-z][^<>]{0,500} \w+=\{[^{%]|^import [A-Z]\w* from ['"]/m;

/** The dialects to try, in order. Docusaurus and others read `.md` files as MDX too. */
export function dialectsOf(path: string, text: string): Dialect[] {
  if (/\.mdx$/i.test(path)) return ['mdx'];
  const looksLikeMdx = MDX_SIGN.test(text) && MDX_SIGN.test(text.replace(FENCED_CODE, '').replace(NOT_MARKUP, ''));
  return looksLikeMdx ? ['mdx', 'markdown'] : ['markdown'];
}

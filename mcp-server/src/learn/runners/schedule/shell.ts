/** One word of POSIX shell that means exactly `text`. */
export function quote(text: string): string {
  return /^[\w./:=@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function shellWords(words: string[]): string {
  return words.map(quote).join(' ');
}

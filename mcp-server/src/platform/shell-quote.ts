const NEEDS_NO_QUOTES = /^[\w./:=@+-]+$/;

/** One word of POSIX shell that means exactly `text`. */
export function posixWord(text: string): string {
  return NEEDS_NO_QUOTES.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function posixWords(words: string[]): string {
  return words.map(posixWord).join(' ');
}

/** `text` as one word for this system's own shell. */
export function shellWord(text: string): string {
  if (process.platform !== 'win32' || NEEDS_NO_QUOTES.test(text)) return posixWord(text);
  return `"${text.replaceAll('"', '')}"`;
}

import { posixWord } from '../../../platform/shell-quote.ts';

export function shellWords(words: string[]): string {
  return words.map(posixWord).join(' ');
}

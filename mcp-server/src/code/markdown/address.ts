import { dirname, resolve } from 'node:path';
import { relativeTo } from '../../platform/paths.ts';
import { decodeLink } from '../../platform/text.ts';

export interface Address {
  path: string;
  /** With its question mark. */
  query: string;
  /** Decoded, without the hash sign. */
  fragment: string;
}

export function splitAddress(url: string): Address {
  const [, path = '', query = '', fragment = ''] = /^([^?#]*)(\?[^#]*)?(?:#(.*))?$/s.exec(url) ?? [];
  return { path: decodeLink(path), query, fragment: decodeLink(fragment) };
}

export function isExternal(path: string): boolean {
  return /^([a-z][a-z0-9+.-]*:|\/\/)/i.test(path);
}

/** True if where it leads depends on the folder of the page that holds it. */
export function isRelative(path: string): boolean {
  return path !== '' && !isExternal(path) && !/^([/{$]|[@~]\/)/.test(path);
}

export function resolveFrom(page: string, path: string): string {
  return resolve(dirname(page), path);
}

/** `url`, written in `page`, now leading to `file`. Its query, fragment and style stay. */
export function redirect(url: string, page: string, file: string): string {
  const [, path = '', rest = ''] = /^([^?#]*)(.*)$/s.exec(url) ?? [];
  const steps = (relativeTo(dirname(page), file) || '.').replace(/[%\s()<>#?"'\\]/g, (character) =>
    character.charCodeAt(0) < 128
      ? `%${character.charCodeAt(0).toString(16).padStart(2, '0').toUpperCase()}`
      : character,
  );
  const dot = path.startsWith('.') && !steps.startsWith('.') ? './' : '';
  return `${dot}${steps}${path.endsWith('/') ? '/' : ''}${rest}`;
}

const TAG = '[a-z]{2}(?:[-_](?:[a-z]{2}|hans|hant))?';
const LANGUAGE_PART = new RegExp(`(?<=//)(?:${TAG}|www)\\.(?=[^/]+\\.)|(?<=^|[^/])/${TAG}(?=/|$)`, 'gi');

/** An address without the language that it names, as in `/en/guide` or `ja.example.org`. */
export function withoutLanguage(path: string): string {
  return path.replace(LANGUAGE_PART, '').replace(/\/$/, '');
}

export const MARKDOWN_ENDINGS = ['md', 'mdx', 'markdown', 'mdown', 'mkd'];
const MARKDOWN_NAME = new RegExp(`\\.(${MARKDOWN_ENDINGS.join('|')})$`, 'i');

export function isMarkdown(path: string): boolean {
  return MARKDOWN_NAME.test(path);
}

// Where a page's links lead. All are relative to `pages/`, or to the folder of listings beside it.
import { join } from 'node:path';
import { relativeTo } from '../../platform/paths.ts';
import { asPath, isCommonWord, namesIn } from '../modes/understand/citations.ts';
import type { Place, Places } from '../modes/understand/system/places.ts';
import { hrefOf } from './layout.ts';
import type { Site } from './model.ts';
import type { Links } from './note.ts';

export const LISTINGS_FOLDER = 'source-lines';

function encode(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

export class SiteLinks implements Links {
  private readonly base: string;

  /** `listed` holds the sources that have a listing. */
  constructor(
    private readonly site: Site,
    private readonly listed: Set<string>,
    { root, out, sourceUrl }: { root: string; out: string; sourceUrl?: string },
  ) {
    this.base = sourceUrl?.replace(/\/$/, '') ?? encode(relativeTo(join(out, 'pages'), root));
  }

  page = (path: string): string | undefined => {
    const { byTarget, bySource } = this.site;
    const node =
      byTarget.get(path) ?? bySource.get(path) ?? (path.includes('/') ? bySource.get(`${path}/`) : undefined);
    return node && hrefOf(node.id);
  };

  file = (path: string): string => `${this.base}/${encode(path)}`;

  listing(path: string): string | undefined {
    const node = this.site.bySource.get(path);
    return node && this.listed.has(path) ? `../${LISTINGS_FOLDER}/${hrefOf(node.id)}` : undefined;
  }

  /** A line of a source: in its listing, or else in the file itself, as code hosts write that. */
  line(path: string, line: number): string {
    return `${this.listing(path) ?? this.file(path)}#L${line}`;
  }

  /** A symbol's declaration, or the page of a file or a folder. */
  place({ path, symbol }: Place): string | undefined {
    return symbol ? this.line(path, symbol.nameLine) : this.page(path);
  }

  /** Where a path or a name leads in the note on `near`. */
  cited(places: Places, near: string, text: string): string | undefined {
    const cited = asPath(text);
    const path = cited?.path && places.path(cited.path, near);
    if (path) return cited.firstLine ? this.line(path, cited.firstLine) : this.page(path);
    const symbol = places.symbol(namesIn(text) ?? [], near, isCommonWord(text));
    return symbol && this.place(symbol);
  }
}

import type { Block, Page } from './page.ts';

const ANCHOR_TAG = /^<(?:a|span) (?:id|name)="([^"]+)"(?: name="\1")?>$/;

/** Takes bare anchors out of a block's tags, since a translation may add them, and returns every id in it. */
function takeIds(block: Block): string[] {
  const ids: string[] = [];
  let open = false;
  block.marks = block.marks.filter(({ kind, value }) => {
    if (kind !== 'tag') return true;
    const bare = ANCHOR_TAG.exec(value)?.[1];
    const id = bare ?? / id="([^"]+)"/.exec(value)?.[1];
    if (id) ids.push(id);
    const closes = open && /^<\/(a|span)>$/.test(value);
    open = bare !== undefined;
    return !open && !closes;
  });
  return ids;
}

/** Fills the page's `anchors` and `links`. Returns the blocks without those that are only an anchor. */
export function indexBlocks(blocks: Block[], page: Page, following?: Block): Block[] {
  return blocks.filter((block, index) => {
    const next = blocks[index + 1] ?? following;
    const ids = takeIds(block);
    const onlyAnchors = block.kind === 'html' && block.marks.length === 0 && block.prose.trim() === '';
    const owner = block.heading ? block : onlyAnchors && next?.heading ? next : null;
    for (const id of ids) page.anchors.set(id, owner);
    owner?.heading?.aliases.push(...ids);
    if (block.heading && !page.anchors.has(block.heading.id)) page.anchors.set(block.heading.id, block);
    for (const mark of block.marks) if (mark.range) page.links.push(mark);
    block.children = indexBlocks(block.children, page, block.kind === 'heading' ? next : undefined);
    return !onlyAnchors;
  });
}

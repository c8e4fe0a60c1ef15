import type { ContributionSection } from '../../model/schema/contribution.ts';

export const PAGE_SIZE = 20;
const LISTED_ENTRY_POINTS = 50;

export interface ContributionPage extends ContributionSection {
  contributor_count: number;
  entry_point_count: number;
  next_offset?: number;
}

/** The section, cut to fit a tool's answer. */
export function pageOf(section: ContributionSection, offset = 0, size = PAGE_SIZE): ContributionPage {
  const { agent_contributions: all, entry_points } = section;
  return {
    ...section,
    entry_points: entry_points.slice(0, LISTED_ENTRY_POINTS),
    entry_point_count: entry_points.length,
    agent_contributions: all.slice(offset, offset + size),
    contributor_count: all.length,
    ...(offset + size < all.length && { next_offset: offset + size }),
  };
}
